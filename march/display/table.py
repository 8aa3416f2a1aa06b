"""The table as its template shows it."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from march.display.cards import Face, changes_of, face_of, names_of, tell, verdict_of, where_of
from march.display.fights import fights_of
from march.display.previews import Preview, previews_of
from march.display.words import BANNERS, GROUNDS, KEEPERS, Named
from march.forecast.odds import choices
from march.models import Run
from rules.march import SKIP, TURNS_PER_ACT, Band, Card, Heart, March, Recruits, Step
from rules.war import Unit

COMPANY_KEYS = "QWERT"


class Offered(NamedTuple):
    """A card that can be taken."""

    code: str
    face: Face
    #: What a red card would do.
    gain: str = ""
    preview: Preview | None = None
    #: Every choice's preview, as JSON.
    previews: str = ""


class Spent(NamedTuple):
    """What happened where a card lay."""

    face: Face
    verdict: str
    changes: list[str]
    lost: bool


class Company(NamedTuple):
    unit: Unit
    name: str
    key: str
    #: The types that it has a bonus against.
    counters: str
    size: int
    fights_left: int
    is_sent: bool
    #: A style for each place in it: `on`, `new`, `gone` or none.
    pips: list[str]


@dataclass(frozen=True)
class Table:
    run: Run
    #: The companies that are ticked.
    sent: frozenset[str] = frozenset()
    #: Whether this answers a move, which is then played out.
    moved: bool = False

    @cached_property
    def march(self) -> March:
        return self.run.history.march

    @cached_property
    def last(self) -> Step | None:
        return next(reversed(self.run.history.steps), None)

    @property
    def deal(self) -> int:
        """Changes whenever new cards appear."""
        return len(self.run.steps) - self.march.taken

    @property
    def event(self) -> str:
        """The name of a sound."""
        if self.run.finished_at or not self.last:
            return "won" if self.run.won else "dead"
        step = self.last
        if step.outcome:
            return "struck" if step.outcome.won else "bare"
        if isinstance(step.card, Heart):
            return "healed" if step.after.health > step.before.health else "wasted"
        return "skipped" if step.move == SKIP else "armed"

    @property
    def health_change(self) -> int:
        return self.last.after.health - self.last.before.health if self.last and self.moved else 0

    @property
    def act(self) -> int:
        return self.march.act_number + 1

    @property
    def turn(self) -> int:
        return self.march.turns % TURNS_PER_ACT + 1

    @property
    def where(self) -> str:
        return where_of(self.march)

    @property
    def has_new_banner(self) -> bool:
        return bool(self.moved and self.last and self.last.before.offer)

    @property
    def milestones(self) -> list[str]:
        """A style for each of the act's turns."""
        now = self.turn - 1
        return ["past" if turn < now else "now" * (turn == now) for turn in range(TURNS_PER_ACT)]

    @property
    def keeper(self) -> Named:
        return Named(self.march.act.keeper, KEEPERS[self.march.act.keeper], "")

    @property
    def gate(self) -> list[Face]:
        return [face_of(self.run.setup, band) for band in self.march.act.gate]

    @property
    def banners(self) -> list[Named]:
        return [BANNERS[key] for key in self.march.banners]

    @property
    def offer(self) -> list[Named]:
        return [BANNERS[key] for key in self.march.offer]

    @property
    def grounds(self) -> list[Named]:
        return list(GROUNDS.values())

    @property
    def slots(self) -> list[tuple[Offered | None, Spent | None]]:
        """A card keeps its place for the whole turn."""
        steps = self.run.history.steps[self.deal :]
        taken = {step.card: step for step in steps}
        dealt = (steps[0].before if steps else self.march).table
        return [
            (None, self._spent(taken[card])) if card in taken else (self._offered(card), None)
            for card in dealt
        ]

    @property
    def blow(self) -> tuple[int, Spent] | None:
        """The fight just fought, and its card's place from 1."""
        if not (self.moved and (step := self.last) and step.outcome):
            return None
        first = self.run.history.steps[-1 - step.before.taken]
        return first.before.table.index(step.card) + 1, self._spent(step)

    @property
    def companies(self) -> list[Company]:
        march, setup = self.march, self.run.setup
        before = self.last.before.companies if self.last and self.moved else march.companies
        rows = zip(
            march.road.units, COMPANY_KEYS, before, march.companies, march.fights_left, strict=False
        )
        return [
            Company(
                unit,
                setup.name_of(unit.key),
                key,
                names_of(setup, [each.against for each in unit.specialities]),
                count,
                left,
                unit.key in self.ticked,
                [_pip(place < was, place < count) for place in range(march.rules.most_in_company)],
            )
            for unit, key, was, count, left in rows
        ]

    @property
    def can_skip(self) -> bool:
        return not self.march.obstacle(SKIP)

    @property
    def fights(self) -> int:
        return len(fights_of(self.run.history))

    @property
    def unseen(self) -> list[Face]:
        """By value, so that their order tells nothing."""
        faces = [face_of(self.run.setup, card) for card in self.march.deck]
        return sorted(faces, key=lambda face: (face.kind, face.value))

    @property
    def latest(self) -> str:
        return tell(self.run.setup, self.last) if self.last else ""

    @property
    def prompt(self) -> str:
        left = self.march.left_to_take
        if self.march.offer:
            return _("Choose a banner.")
        if self.march.at_gate:
            text = ngettext(
                "The gate: %(count)s band left.", "The gate: %(count)s bands left.", left
            )
        elif not self.march.deck:
            text = ngettext(
                "Take %(count)s card; one stays behind.",
                "Take %(count)s cards; one stays behind.",
                left,
            )
        else:
            text = ngettext("Take %(count)s card.", "Take %(count)s cards.", left)
        return text % {"count": left}

    @property
    def is_first_fight(self) -> bool:
        has_band = any(isinstance(card, Band) for card in self.march.table)
        return bool(self.lesson) and has_band and not self.fights

    @property
    def lesson(self) -> str:
        march = self.march
        if not self.run.teaches or march.turns > 1 or march.offer:
            return ""
        if not self.fights:
            return _("Take three of four cards. Tap a company or two below to see your chances.")
        if march.turns == 0:
            is_news = self.fights == 1 and self.last and self.last.outcome
            once = _("A company fights once a turn, so send no more than you need.")
            return once if is_news else _("The card that you leave waits for the next turn.")
        return (
            _("A company fights once a turn, and now all are rested. A bad turn can be skipped."),
            _("Mind the ground: armor counts at walls, and the forest kills."),
            _("The fifth turn is the gate above: three bands at once. Three gates win the run."),
        )[march.taken]

    @cached_property
    def ticked(self) -> frozenset[str]:
        return self.sent & {*self.march.ready}

    def _offered(self, card: Card) -> Offered:
        march, face = self.march, face_of(self.run.setup, card)
        if isinstance(card, Band):
            previews = previews_of(march, card)
            preview = previews[choices(march.road.units).index(self.ticked)]
            return Offered(
                card.code, face, "", preview, json.dumps(previews, separators=(",", ":"))
            )
        gains = changes_of(Step(march, SKIP, card, None, march.effect(card)))
        if isinstance(card, Heart) and march.rules.hearts_refresh and any(march.fought):
            gains.append(_("all rest"))
        nothing = _("no room") if isinstance(card, Recruits) else _("no effect")
        return Offered(card.code, face, ", ".join(gains) or nothing)

    def _spent(self, step: Step) -> Spent:
        assert step.card
        verdict = verdict_of(step) if step.outcome else ""
        return Spent(face_of(self.run.setup, step.card), verdict, changes_of(step), bool(step.cost))


def _pip(was: bool, is_now: bool) -> str:
    if was:
        return "on" if is_now else "gone"
    return "on new" if is_now else ""
