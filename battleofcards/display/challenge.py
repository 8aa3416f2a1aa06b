"""Two games on one deck, side by side."""

from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from django.utils.translation import gettext as _

from battleofcards.display.sharing import Square, aids_of, health_by_card, result_of, squares
from battleofcards.display.table import Face, face
from battleofcards.models import CardGame
from heroes_lib.charts import LineChart, line_chart


class Turn(NamedTuple):
    #: In the order taken; None is a skip.
    cards: list[Face | None]
    health: int


class Side(NamedTuple):
    game: CardGame
    name: str

    @property
    def result(self) -> str:
        return result_of(self.game)

    @property
    def aids(self) -> list[str]:
        return aids_of(self.game)

    @property
    def squares(self) -> list[Square]:
        return squares(self.game.history)

    @property
    def turns(self) -> list[Turn]:
        history = self.game.history
        rules, turns = history.start.rules, []
        began = [index - step.before.taken_this_turn for index, step in enumerate(history.steps)]
        for _began, pairs in groupby(zip(began, history.steps, strict=True), lambda pair: pair[0]):
            steps = [step for _began, step in pairs]
            cards = [face(rules, step.move.card) if step.move.card else None for step in steps]
            turns.append(Turn(cards, steps[-1].after.health))
        return turns


def side(game: CardGame, *, is_own: bool) -> Side:
    return Side(game, _("You") if is_own else game.player.name if game.player else _("A guest"))


@dataclass(frozen=True)
class Match:
    own: Side
    other: Side
    shows_moves: bool

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.own, self.other

    @property
    def verdict(self) -> str:
        ours, theirs = self.own.game.score, self.other.game.score
        if ours == theirs:
            return _("A tie")
        if theirs is None or (ours is not None and ours > theirs):
            return _("Your game is the better")
        return _("Their game is the better")

    @property
    def chart(self) -> LineChart:
        lines = [health_by_card(each.game.history) for each in self.sides]
        length = max(map(len, lines))
        # A game that ended sooner stays where it ended.
        level = [[max(0, line[min(at, len(line) - 1)]) for at in range(length)] for line in lines]
        names = [each.name for each in self.sides]
        return line_chart(_("Health, by cards taken"), list(zip(names, level, strict=True)))

    @property
    def turns(self) -> list[tuple[Turn | None, Turn | None]]:
        return list(zip_longest(self.own.turns, self.other.turns))
