"""A stored review, in words and as a chart."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battleofcards.display.mistakes import describe_turn, explain_mistake
from battleofcards.display.moves import card_label, move_label
from battleofcards.display.table import Board
from battleofcards.models import CardGame
from heroes_lib.charts import Line, LineChart, Point, line_chart, percent
from rules.cards import RULE_SETS, Move, parse_move
from rules.cards.review.contrast import contrast
from rules.cards.review.judgement import chance_curve


class BadLuck(NamedTuple):
    #: How many moves were played before it.
    step: int
    points: int
    what: str


class Mistake(NamedTuple):
    #: How many moves were played before it.
    step: int
    points: int
    played: Move
    better: Move
    why: str
    played_turn: str
    better_turn: str
    #: The position, pointing at the better move.
    board: Board

    @property
    def what(self) -> str:
        return move_label(self.board.game.rules, self.played)


@dataclass(frozen=True)
class ShownReview:
    game: CardGame
    data: dict[str, Any]
    #: Whether the reader played this game.
    is_own: bool

    @property
    def chart(self) -> LineChart:
        """A mistake's point is where the chance stood before the next cards were seen."""
        chances, title = self.data["chances"], _("The coach's chance of winning, by move")
        frame = line_chart(
            title, [(_("Chance"), [0] * len(chances))], reach=100, y_label=lambda level: f"{level}%"
        )
        costs = {each["index"]: each["cost"] for each in self._own("mistakes")}
        curve = [
            (Point(percent(moves, len(chances) - 1), percent(1 - chance)), is_mistake)
            for moves, chance, is_mistake in chance_curve(chances, costs)
        ]
        return replace(
            frame,
            lines=[Line(_("Chance"), list(pairwise(point for point, _mistake in curve)), [])],
            marks=[point for point, is_mistake in curve if is_mistake],
        )

    @property
    def is_cut_short(self) -> bool:
        return bool(self.data["judged_moves"] < len(self.game.history.steps))

    @property
    def mistakes(self) -> list[Mistake]:
        return [self._explained(each) for each in self._own("mistakes")]

    def mistake_at(self, step: int) -> Mistake | None:
        found = (self._explained(each) for each in self._own("mistakes") if each["index"] == step)
        return next(found, None)

    @property
    def bad_luck(self) -> list[BadLuck]:
        history, rules = self.game.history, RULE_SETS[self.game.rules]
        return [
            BadLuck(
                each["index"],
                round(100 * each["cost"]),
                ", ".join(card_label(rules, card) for card in history.steps[each["index"]].dealt),
            )
            for each in self._own("bad_luck")
        ]

    @property
    def hindsight(self) -> str:
        last, certain = self.data["last_winnable"], self.data["lost_for_certain"]
        if self.game.status == CardGame.Status.WON:
            return _("This game was won, so no move lost it.")
        if last is None and certain:
            return _("No win exists for this deal: the solver proved it. No move lost it.")
        if last is None:
            return _("The solver found no win for this deal in its time, though one may exist.")
        if last == len(self.game.history.steps):
            return _("The game could still be won when it was abandoned.")
        if last < self.game.given_moves:
            return _("The solver found no win from the position where this practice began.")
        words = {
            "number": last + 1,
            "move": move_label(self.game.history.start.rules, self.game.history.steps[last].move),
        }
        if certain:
            return (
                _("Until move %(number)s (%(move)s) a win existed. After it, provably none did.")
                % words
            )
        return (
            _(
                "Until move %(number)s (%(move)s) the solver found a win. "
                "After it, none was found, though one may exist."
            )
            % words
        )

    def _own(self, losses: str) -> list[dict[str, Any]]:
        """A review stored by an earlier release also names moves from before practice began."""
        return [each for each in self.data[losses] if each["index"] >= self.game.given_moves]

    def _explained(self, stored: dict[str, Any]) -> Mistake:
        history, index, better = self.game.history, stored["index"], parse_move(stored["better"])
        turns = contrast(history, index, better)
        return Mistake(
            index,
            round(100 * stored["cost"]),
            history.steps[index].move,
            better,
            explain_mistake(turns, is_own=self.is_own),
            describe_turn(turns.played),
            describe_turn(turns.better),
            Board(history.until(index), better),
        )
