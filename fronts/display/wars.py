"""A war of three fronts, told to one reader in their language."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battles.display.playback import Playback
from battles.models import Party, Report
from fronts.display.planning import FRONT_NAMES, SHORT_NAMES, Troop, troops_of
from fronts.forecast.hindsight import Change
from fronts.models.wars import War
from heroes_lib.numbers import format_share
from rules.war import BattleRules, Side
from rules.war.fronts import FRONTS, Plan

#: A side that loses with at least this chance was unlucky.
_FAVOURITE = 0.55


class FrontStory(NamedTuple):
    rules: BattleRules
    name: str
    short_name: str
    #: "won", "lost" or "drawn", for the side that is shown on the left.
    result: str
    headline: str
    sizes: list[int]
    armies: list[tuple[str, list[Troop]]]
    playback: Playback | None
    reasons: list[str]


@dataclass(frozen=True)
class WarSummary:
    war: War
    #: The reader's own side, if they have one.
    reader: Side | None

    @property
    def left(self) -> Side:
        return self.reader or Side.ATTACKER

    @property
    def names(self) -> list[str]:
        return [self.name(self.left), self.name(self.left.enemy)]

    @property
    def portrait(self) -> str:
        return self.war.lord or "unknown"

    @property
    def result(self) -> str:
        return self._result(self.war.winner) if self.war.fought_at else ""

    @property
    def headline(self) -> str:
        war = self.war
        if not war.sealed_at:
            return _("Your plan isn't sealed yet") if self.reader else _("Being planned")
        if not war.fought_at:
            return _("Nobody answered") if war.has_expired else _("Waiting for an answer")
        if not war.winner:
            return _("Draw")
        if self.reader is None:
            return _("%(name)s wins") % {"name": self.name(Side(war.winner))}
        return _("Victory") if war.winner == self.reader else _("Defeat")

    @property
    def is_unseen(self) -> bool:
        """Whether a list would spoil the reveal."""
        is_news = self.war.news_for_id or self.war.news_for_guest_id
        return bool(is_news and self.war.fought_at and self.reader is Side.ATTACKER)

    def name(self, side: Side) -> str:
        war, is_first = self.war, side is Side.ATTACKER
        if commander := war.first if is_first else war.second or war.invited:
            return commander.name
        if war.lord and not is_first:
            return war.get_lord_display()
        if war.lord or side is self.reader:
            return _("Guest")
        return _("Challenger") if is_first != war.is_swapped else _("Friend")

    def _result(self, winner: str | None) -> str:
        return "drawn" if not winner else "won" if winner == self.left else "lost"


class WarStory(WarSummary):
    """Of a war that has been fought."""

    @property
    def score(self) -> str:
        winners = [front["winner"] for front in self.war.fronts]
        return f"{winners.count(self.left)} : {winners.count(self.left.enemy)}"

    @cached_property
    def fronts(self) -> list[FrontStory]:
        plans = {side: self.war.plan(side) for side in (self.left, self.left.enemy)}
        stored = zip(FRONTS, self.war.fronts, strict=True)
        return [self._front(rules, plans, front) for rules, front in stored]

    @property
    def lesson(self) -> list[str]:
        """For the side that is shown on the left."""
        if self.result != "won":
            return self._lesson_for(self.left)
        theirs = self.war.hindsight[self.left.enemy]["chances"]["war"]
        if theirs >= _FAVOURITE:
            words = _("The dice were kind: the winning plan's chances were only %(chance)s.")
        else:
            words = _("The winning plan's chances were %(chance)s.")
        return [words % {"chance": _estimate(1 - theirs)}]

    @property
    def losers_lesson(self) -> list[str]:
        """For a winner who asks."""
        return self._lesson_for(self.left.enemy) if self.result == "won" else []

    def _lesson_for(self, side: Side) -> list[str]:
        seen = self.war.hindsight[side]
        facts = {"name": self.name(side), "before": _estimate(seen["chances"]["war"])}
        sentences = []
        if seen["chances"]["war"] >= _FAVOURITE:
            luck = _("The dice decided: %(name)s had the better plan, with chances of %(before)s.")
            sentences.append(luck % facts)
        facts["front"] = str(FRONT_NAMES[BattleRules(seen["closest"])])
        sentences.append(_name_the_front(side is self.reader, bool(seen["change"])) % facts)
        if not seen["change"]:
            return [*sentences, _("No small change there would have saved the war.")]
        gain = _("The chances of winning the war would have gone from %(before)s to %(after)s.")
        facts["after"] = _estimate(seen["changed_chances"]["war"])
        return [*sentences, self._advice(Change(**seen["change"])), gain % facts]

    def _advice(self, change: Change) -> str:
        name = self.war.army.name
        if change.order:
            order = " → ".join(map(name, change.order))
            return _("Another melee order would have turned it: %(order)s.") % {"order": order}
        return _("Help from the %(source)s front would have turned it: %(troops)s.") % {
            "troops": ", ".join(f"{name(key)} × {count}" for key, count in change.troops),
            "source": SHORT_NAMES[BattleRules(change.source)],
        }

    def _front(
        self, rules: BattleRules, plans: dict[Side, Plan], stored: dict[str, Any]
    ) -> FrontStory:
        winner = Side(stored["winner"]) if stored["winner"] else None
        armies = {side: plan.on(rules) for side, plan in plans.items()}
        playback = None
        if stored["report"]:
            parties = {side: Party(self.name(side), "") for side in Side}
            report = replace(Report.from_json(stored["report"]), parties=parties)
            playback = Playback(report, left=self.left)
            reasons = [playback.reason, *self._odds(rules, winner)]
        elif winner:
            empty = _("%(name)s sent nobody, and an empty front is lost to any warrior.")
            reasons = [empty % {"name": self.name(winner.enemy)}]
        else:
            reasons = [_("Neither side sent anybody.")]
        return FrontStory(
            rules,
            str(FRONT_NAMES[rules]),
            str(SHORT_NAMES[rules]),
            self._result(winner),
            _("%(name)s takes the front") % {"name": self.name(winner)} if winner else _("Draw"),
            [army.size for army in armies.values()],
            [(self.name(side), troops_of(army, self.war.army)) for side, army in armies.items()],
            playback,
            reasons,
        )

    def _odds(self, rules: BattleRules, winner: Side | None) -> list[str]:
        if winner is None:
            return []
        side, seen = next(iter(self.war.hindsight.items()))
        chance = seen["chances"]["fronts"][FRONTS.index(rules)]
        odds = _("With these armies the winner's chances were %(chance)s.")
        return [odds % {"chance": _estimate(chance if side == winner else 1 - chance)}]


def _estimate(chance: float) -> str:
    """It never claims certainty."""
    return format_share(min(max(chance, 0.005), 0.995))


def _name_the_front(is_own: bool, could_be_turned: bool) -> str:
    """The front that takes the least help to turn need not be the one with the best odds."""
    if could_be_turned:
        if is_own:
            return _("The easiest for you to turn: %(front)s.")
        return _("The easiest for %(name)s to turn: %(front)s.")
    if is_own:
        return _("Where you came closest: %(front)s.")
    return _("Where %(name)s came closest: %(front)s.")
