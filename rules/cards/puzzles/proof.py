"""Which moves still win, when every card is known."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from math import inf

from rules.cards.game import Game, Status
from rules.cards.moves import Move
from rules.cards.rulesets import RuleSet
from rules.cards.search.estimates import ceiling, promise
from rules.cards.search.model import SKIPPING, Model, Position

#: No puzzle has more cards left: a person couldn't read it, and its proof would be slow.
MOST_CARDS = 14


def cards_left(game: Game) -> int:
    return len(game.table) + len(game.deck)


class Prover:
    """It tries every line, so it is for endgames only. It remembers what it has proved."""

    def __init__(self, rules: RuleSet) -> None:
        self._model = Model(rules)
        # More health never hurts, so for each position but for health two bounds say it all.
        self._too_little: dict[Hashable, int] = {}
        self._enough: dict[Hashable, int] = {}

    def can_win(self, game: Game) -> bool:
        return game.status is not Status.DEAD and self.wins_from(self._model.face_up(game))

    def winning_moves(self, game: Game) -> list[Move]:
        return [move for move in game.legal_moves() if self.can_win(game.play(move))]

    def only_move(self, game: Game) -> Move | None:
        """The one move that wins, if the position is a puzzle."""
        if cards_left(game) > MOST_CARDS or not (winners := self.winning_moves(game)):
            return None
        legal = game.legal_moves()
        twins = [move for move in legal if _but_for_suit(move) == _but_for_suit(winners[0])]
        return winners[0] if winners == twins and len(twins) < len(legal) else None

    def winning_line(self, game: Game) -> list[Move]:
        """From a position that can be won. Cards come before the skip, so the line ends."""
        line = []
        while game.status is Status.PLAYING:
            line.append(next(move for move in game.legal_moves() if self.can_win(game.play(move))))
            game = game.play(line[-1])
        return line

    def health_short(self, game: Game) -> int | None:
        """How much more health would win a lost position, or None if the most would not."""
        more = range(1, game.rules.max_health - game.health + 1)
        return next((n for n in more if self.can_win(replace(game, health=game.health + n))), None)

    def wins_from(self, position: Position) -> bool:
        if not position[0][0]:
            return True
        layout, health, *rest = position
        key = layout, *rest
        if health <= self._too_little.get(key, 0):
            return False
        if health >= self._enough.get(key, inf):
            return True
        won = ceiling(position, self._model.rules.max_health) > 0 and any(
            map(self.wins_from, sorted(self._after_a_card(position), key=self._doubt))
        )
        (self._enough if won else self._too_little)[key] = health
        return won

    def _after_a_card(self, position: Position) -> Iterator[Position]:
        """Alive, after any number of skips. Donsol's may go round in a circle."""
        tables = [position]
        for table in tables:
            for action, after in self._model.successors(table):
                if action != SKIPPING and after[1] > 0:
                    yield after
                elif action == SKIPPING and after not in tables:
                    tables.append(after)

    def _doubt(self, position: Position) -> float:
        return -promise(position, self._model) if position[0][0] else 0


def _but_for_suit(move: Move) -> object:
    return move.card and (move.card.rank, move.card.role, move.bare)
