"""A stored review, in words and as a chart."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battleofcards.display.moves import card_label, move_label
from battleofcards.models import CardGame
from heroes_lib.charts import Line, LineChart, Point, line_chart, percent
from rules.cards import RULE_SETS, parse_move
from rules.cards.review.judgement import chance_curve


class Setback(NamedTuple):
    #: How many moves were played before it.
    step: int
    points: int
    what: str
    better: str = ""


@dataclass(frozen=True)
class ShownReview:
    game: CardGame
    data: dict[str, Any]

    @property
    def chart(self) -> LineChart:
        """A mistake's point is where the chance stood before the next cards were seen."""
        chances, title = self.data["chances"], _("The coach's chance of winning, by move")
        frame = line_chart(
            title, [(_("Chance"), [0] * len(chances))], reach=100, y_label=lambda level: f"{level}%"
        )
        costs = {each["index"]: each["cost"] for each in self.data["mistakes"]}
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
    def mistakes(self) -> list[Setback]:
        history, rules = self.game.history, RULE_SETS[self.game.rules]
        return [
            Setback(
                each["index"],
                round(100 * each["cost"]),
                move_label(rules, history.steps[each["index"]].move),
                move_label(rules, parse_move(each["better"])),
            )
            for each in self.data["mistakes"]
        ]

    @property
    def bad_luck(self) -> list[Setback]:
        history, rules = self.game.history, RULE_SETS[self.game.rules]
        return [
            Setback(
                each["index"],
                round(100 * each["cost"]),
                ", ".join(card_label(rules, card) for card in history.steps[each["index"]].dealt),
            )
            for each in self.data["bad_luck"]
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
