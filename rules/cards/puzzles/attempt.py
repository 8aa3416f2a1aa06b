"""A try at a puzzle. It ends with the win, or with the first move after which no line wins."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.cards.errors import Bar, IllegalMoveError
from rules.cards.game import Game, Status
from rules.cards.history import History, Step
from rules.cards.moves import Move
from rules.cards.puzzles.proof import Prover
from rules.cards.search.budget import positions
from rules.cards.solver import solve_within

_POSITIONS_FOR_A_DEFENCE = 1500


@dataclass(frozen=True, slots=True)
class Refutation:
    #: The wrong move, then the best play found after it, down to the fatal blow.
    steps: tuple[Step, ...]
    #: How much more health the wrong move would have had to leave; None if no amount would do.
    health_short: int | None


@dataclass(frozen=True, slots=True)
class Attempt:
    history: History
    prover: Prover

    @classmethod
    def at(cls, position: Game) -> "Attempt":
        return cls(History(position), Prover(position.rules))

    @property
    def is_solved(self) -> bool:
        return self.history.game.status is Status.WON

    @property
    def is_lost(self) -> bool:
        return not self.prover.can_win(self.history.game)

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.is_lost

    def play_all(self, moves: Iterable[Move]) -> "Attempt":
        attempt = self
        for move in moves:
            if attempt.is_over:
                raise IllegalMoveError(move, Bar.GAME_OVER)
            attempt = replace(attempt, history=attempt.history.play_all([move]))
        return attempt

    def one_move_back(self) -> "Attempt":
        return replace(self, history=self.history.until(-1))

    def hint(self) -> Move:
        return self.prover.winning_moves(self.history.game)[0]

    def refutation(self) -> Refutation:
        wrong = self.history.steps[-1]
        lost, short = wrong.after, self.prover.health_short(wrong.after)
        if short is None:
            defence = list(solve_within(lost, positions(_POSITIONS_FOR_A_DEFENCE)).moves)
        else:
            # The line that comes closest is the one that would win with the missing health.
            defence = self.prover.winning_line(replace(lost, health=lost.health + short))
        line = History(wrong.before).play_all([wrong.move])
        while line.game.status is Status.PLAYING:
            line = line.play_all([defence.pop(0)])
        return Refutation(line.steps, short)
