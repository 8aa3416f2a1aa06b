"""A report, told to one reader in their language."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battles.display.playback import Playback
from battles.models import Party, Report
from heroes_lib.numbers import format_number
from rules.war import Phase, Round, Side, Standing, Strike, Totals, Unit, Verdict


class TroopFate(NamedTuple):
    unit: Unit
    name: str
    before: int
    after: int

    @property
    def lost(self) -> int:
        return self.before - self.after


class SideStory(NamedTuple):
    side: Side
    party: Party
    troops: list[TroopFate]
    before: Totals
    after: Totals
    damage: int
    #: With the wounds that heal after the battle.
    hp_left: int
    fled: bool
    won: bool

    @property
    def lost(self) -> int:
        return self.before.warriors - self.after.warriors


class StrikeLine(NamedTuple):
    strike: Strike
    commander: str
    striker: str
    target: str


class RoundStory(NamedTuple):
    sentence: str
    strikes: list[StrikeLine]


@dataclass(frozen=True)
class Story:
    report: Report
    #: The reader's own side, if they fought.
    reader: Side | None = None

    @property
    def counts_kills(self) -> bool:
        return self.report.battle.verdict is not Verdict.DAMAGE

    @property
    def headline(self) -> str:
        winner = self.report.battle.winner
        if winner is None:
            return _("Draw")
        if self.reader is None:
            return _("%(name)s wins") % {"name": self._name(winner)}
        return _("Victory") if winner is self.reader else _("Defeat")

    @property
    def deciding_fact(self) -> str:
        battle = self.report.battle
        winner = battle.winner or Side.ATTACKER
        loser = battle.fate(winner.enemy)
        if battle.verdict is Verdict.FLIGHT and not loser.after.troops:
            return _("It was over in round %(round)s.") % {"round": len(battle.rounds)}
        if battle.verdict is Verdict.FLIGHT:
            return _(
                "%(name)s lost more than half of the army, %(lost)s of %(size)s, "
                "and it fled in round %(round)s."
            ) % {
                "name": self._name(winner.enemy),
                "lost": format_number(loser.losses.total()),
                "size": format_number(loser.before.size),
                "round": len(battle.rounds),
            }
        if battle.verdict is Verdict.DAMAGE:
            more, less = self._damage(winner), self._damage(winner.enemy)
            won = _("%(name)s dealt more damage: %(more)s against %(less)s.")
            drawn = _("The armies dealt equal damage, %(more)s each, so nobody fell.")
        else:
            more, less = (self._standings(side)[-1].hp for side in (winner, winner.enemy))
            cause = (
                _("Both armies fled.") if loser.fled else _("Nobody fled, so hit points decided.")
            ) + " "
            won = cause + _("%(name)s had more hit points left: %(more)s against %(less)s.")
            drawn = cause + _("The hit points left were equal: %(more)s each.")
        facts = {
            "name": self._name(winner),
            "more": format_number(more),
            "less": format_number(less),
        }
        return (won if battle.winner else drawn) % facts

    @property
    def names(self) -> list[str]:
        return [self._name(side) for side in Side]

    @cached_property
    def playback(self) -> Playback:
        return Playback(self.report)

    @property
    def wiped_out(self) -> list[str]:
        return [self._name(side) for side in Side if not self.report.battle.fate(side).after.troops]

    @property
    def sides(self) -> list[SideStory]:
        return [self._side(side) for side in Side]

    @property
    def rounds(self) -> list[RoundStory]:
        return [
            RoundStory(
                " ".join([self._opening(each), *self._losses(number)]),
                [self._strike_line(strike) for strike in each.strikes],
            )
            for number, each in enumerate(self.report.battle.rounds, start=1)
        ]

    def _name(self, side: Side) -> str:
        return self.report.parties[side].name

    def _damage(self, side: Side) -> int:
        strikes = (strike for each in self.report.battle.rounds for strike in each.strikes)
        return sum(strike.damage for strike in strikes if strike.side is side)

    def _standings(self, side: Side) -> list[Standing]:
        """Before the battle, and after each round."""
        start = self.report.battle.fate(side).before.totals
        rounds = self.report.battle.rounds
        return [Standing(start.warriors, start.hp), *(getattr(each, side) for each in rounds)]

    def _side(self, side: Side) -> SideStory:
        fate = self.report.battle.fate(side)
        troops = [
            TroopFate(unit, self.report.unit_name(unit.key), count, fate.after.counts[unit])
            for unit, count in fate.before.troops
        ]
        return SideStory(
            side,
            self.report.parties[side],
            troops,
            fate.before.totals,
            fate.after.totals,
            self._damage(side),
            self._standings(side)[-1].hp,
            fate.fled,
            won=self.report.battle.winner is side,
        )

    def _strike_line(self, strike: Strike) -> StrikeLine:
        name = self.report.unit_name
        target = name(strike.target) if strike.target else ""
        return StrikeLine(strike, self._name(strike.side), name(strike.striker), target)

    def _opening(self, fought: Round) -> str:
        if fought.phase is Phase.SUM:
            return _("The armies meet, and every warrior strikes once.")
        if fought.phase is Phase.VOLLEY:
            return _("Arrows darken the sky.")
        first, name = fought.strikes[0], self.report.unit_name
        targets = {each.target for each in fought.strikes if each.side is first.side}
        words = {
            "striker": name(first.striker),
            "target": ", ".join(sorted(name(key) for key in targets if key)),
        }
        if fought.phase is Phase.CLASH:
            return _("The lines clash: “%(striker)s” against “%(target)s”.") % words
        return _("With nobody to oppose it, “%(striker)s” falls on “%(target)s”.") % words

    def _losses(self, round_number: int) -> list[str]:
        sentences = []
        for side in Side:
            before, after = self._standings(side)[round_number - 1 : round_number + 1]
            if lost := before.warriors - after.warriors:
                text = ngettext(
                    "%(name)s loses %(count)s warrior.", "%(name)s loses %(count)s warriors.", lost
                )
                sentences.append(text % {"name": self._name(side), "count": format_number(lost)})
        return sentences or [_("Nobody falls.")]
