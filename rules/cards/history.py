"""A game with the steps that led to it, for logs, replays and undo."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.cards.deck import Card
from rules.cards.effects import Effect
from rules.cards.game import Game, Status
from rules.cards.moves import Move


@dataclass(frozen=True, slots=True)
class Step:
    before: Game
    move: Move
    effect: Effect
    after: Game

    @property
    def dealt(self) -> tuple[Card, ...]:
        """The cards that this move brought from the deck to the table."""
        stayed = () if self.move.card is None else self.before.table
        return tuple(card for card in self.after.table if card not in stayed)


@dataclass(frozen=True, slots=True)
class History:
    start: Game
    steps: tuple[Step, ...] = ()

    @property
    def game(self) -> Game:
        return self.steps[-1].after if self.steps else self.start

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps)

    @property
    def can_undo(self) -> bool:
        """A move can be taken back unless it revealed a card or ended the game."""
        return bool(self.steps) and not self.steps[-1].dealt and self.game.status is Status.PLAYING

    def play_all(self, moves: Iterable[Move]) -> "History":
        steps, game = list(self.steps), self.game
        for move in moves:
            steps.append(Step(game, move, game.effect(move), game.play(move)))
            game = steps[-1].after
        return History(self.start, tuple(steps))

    def until(self, move_count: int) -> "History":
        return History(self.start, self.steps[:move_count])
