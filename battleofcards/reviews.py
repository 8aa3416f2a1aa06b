"""A finished game's review: computed once, stored, and put into words.

Format 1 is a JSON object: `format`; `chances`, before each move and after the last; `mistakes`
(`index`, `better`, `cost`) and `bad_luck` (`index`, `cost`) among the first `judged_moves`;
`last_winnable` and `lost_for_certain`; and `best` (`moves`, `score`, `won`, `optimal`,
`unwinnable`).
"""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from battleofcards.models import CardGame
from battleofcards.narration import card_label, move_label
from heroes_lib.charts import LineChart, line_chart
from heroes_lib.workers import ADVICE
from rules.cards import RULE_SETS, parse_move, write
from rules.cards.review import review

FORMAT = 1
SECONDS = 1.8


def store_review(game: CardGame) -> None:
    result = ADVICE.compute(review, game.history, SECONDS)
    data = {
        "format": FORMAT,
        "chances": [round(chance, 4) for chance in result.chances],
        "mistakes": [
            {"index": each.index, "better": str(each.better), "cost": round(each.cost, 4)}
            for each in result.mistakes
        ],
        "bad_luck": [
            {"index": each.index, "cost": round(each.cost, 4)} for each in result.bad_luck
        ],
        "judged_moves": result.judged_moves,
        "last_winnable": result.last_winnable,
        "lost_for_certain": result.lost_for_certain,
        "best": asdict(result.best) | {"moves": write(result.best.moves)},
    }
    CardGame.objects.filter(pk=game.pk, review__isnull=True).update(review=data)


class Setback(NamedTuple):
    #: How many moves were played before it.
    step: int
    points: int
    what: str
    better: str = ""


@dataclass(frozen=True)
class Verdict:
    game: CardGame
    data: dict[str, Any]

    @property
    def chart(self) -> LineChart:
        return line_chart(
            _("The coach's chance of winning, by move"),
            [(_("Chance"), [100 * chance for chance in self.data["chances"]])],
            reach=100,
            marked=[each["index"] + 1 for each in self.data["mistakes"]],
            y_label=lambda level: f"{level}%",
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
            return _("You won, so no move lost this game.")
        if last is None and certain:
            return _("No win exists for this deal: the solver proved it. No move of yours lost it.")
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
