"""A puzzle's page: the table, the deck face up, and why a wrong move loses."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battleofcards.display.moves import card_label, move_label, tell
from battleofcards.display.table import Board, Face, face
from battleofcards.models import PuzzleProgress
from rules.cards import Event, write
from rules.cards.history import Step
from rules.cards.puzzles.attempt import Attempt, Refutation
from rules.cards.puzzles.codes import code_of
from rules.cards.puzzles.grading import GRADES, TOP_STEP


class Blow(NamedTuple):
    """One move of a line."""

    #: None for a skip.
    face: Face | None
    change: int
    health: int
    sentence: str


@dataclass(frozen=True)
class Defeat:
    refutation: Refutation

    @property
    def heading(self) -> str:
        wrong = self.refutation.steps[0]
        return _("Wrong move: %(move)s") % {"move": move_label(wrong.before.rules, wrong.move)}

    @property
    def shortfall(self) -> str:
        short = self.refutation.health_short
        if len(self.refutation.steps) == 1:
            return ""
        if short is None:
            return _("After it, even full health would not be enough.")
        return ngettext(
            "After it, you are %(count)s health short of a win, however you play.",
            "After it, you are %(count)s health short of a win, however you play.",
            short,
        ) % {"count": short}

    @property
    def broken_weapon(self) -> str:
        """Where the weapon went, if the fatal blow found the player without one."""
        *earlier, last = self.refutation.steps
        broke = [step for step in earlier if step.effect.event is Event.WEAPON_BROKE]
        if last.before.weapon or not broke:
            return ""
        step = broke[-1]
        assert step.move.card
        assert step.before.weapon
        return _("%(card)s is above the limit of %(limit)s and breaks the weapon.") % {
            "card": card_label(step.before.rules, step.move.card),
            "limit": step.before.weapon.limit,
        }

    @property
    def fatal_blow(self) -> str:
        last = self.refutation.steps[-1]
        assert last.move.card is not None
        words = {
            "card": card_label(last.before.rules, last.move.card),
            "damage": -last.effect.health_change,
            "health": last.before.health,
            "limit": last.before.weapon and last.before.weapon.limit,
            "weapon": last.before.weapon and last.before.weapon.value,
        }
        if last.effect.event is Event.STRUCK:
            how = _("%(card)s gets %(damage)s past a weapon of %(weapon)s") % words
        elif last.before.weapon and not last.move.bare:
            how = _("%(card)s is above the limit of %(limit)s and hits in full") % words
        else:
            how = _("%(card)s meets bare hands and hits in full") % words
        return _("%(blow)s, when your health is %(health)s.") % (words | {"blow": how})

    @property
    def blows(self) -> list[Blow]:
        return [_blow(step) for step in self.refutation.steps]


def _blow(step: Step) -> Blow:
    card, effect = step.move.card, step.effect
    shown = face(step.before.rules, card) if card else None
    return Blow(shown, effect.health_change, step.after.health, tell([step])[0])


@dataclass(frozen=True)
class PuzzlePage:
    attempt: Attempt
    grade: int
    progress: PuzzleProgress
    hinted: bool = False

    grades = GRADES

    @cached_property
    def board(self) -> Board:
        is_hinted = self.hinted and not self.attempt.is_over
        return Board(self.attempt.history, self.attempt.hint() if is_hinted else None)

    @property
    def deck(self) -> list[Face]:
        game = self.attempt.history.game
        return [face(game.rules, card) for card in game.deck]

    @cached_property
    def defeat(self) -> Defeat | None:
        return Defeat(self.attempt.refutation()) if self.attempt.is_lost else None

    @property
    def own_line(self) -> list[Blow]:
        return [_blow(step) for step in self.attempt.history.steps]

    @property
    def rules(self) -> str:
        return self.attempt.history.start.rules.key

    @property
    def moves(self) -> str:
        return write(self.attempt.history.moves)

    @property
    def rungs(self) -> list[bool]:
        """The way to the top level, with those climbed."""
        return [step <= self.progress.step for step in range(TOP_STEP + 1)]

    @cached_property
    def url(self) -> str:
        return address_of(self.attempt, 0)

    @property
    def current_url(self) -> str:
        return address_of(self.attempt)

    @property
    def one_move_back_url(self) -> str:
        return address_of(self.attempt, -1)


def address_of(attempt: Attempt, move_count: int | None = None, *, hinted: bool = False) -> str:
    query = {"moves": write(attempt.history.moves[:move_count]), "hint": "1" * hinted}
    path = reverse("cards:puzzle", args=[code_of(attempt.history.start)])
    return f"{path}?{urlencode({key: text for key, text in query.items() if text})}".rstrip("?")
