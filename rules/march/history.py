"""A run as the steps that made it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from rules.march.cards import Band, Card
from rules.march.fights import Outcome, cost_of
from rules.march.march import March
from rules.march.moves import Move
from rules.march.road import Road


@dataclass(frozen=True, slots=True)
class Step:
    before: March
    move: Move
    #: None for a skip or a banner.
    card: Card | None
    #: None unless the card is a band.
    outcome: Outcome | None
    after: March

    @classmethod
    def take(cls, march: March, move: Move, outcome: Outcome | None = None) -> "Step":
        card = None if march.obstacle(move) else march.card(move.choice)
        if not isinstance(card, Band):
            return cls(march, Move(move.choice), card, None, march.play(move))
        outcome = outcome or march.outcome(card, move.sent)
        return cls(march, move, card, outcome, march.play(move, outcome))

    @property
    def cost(self) -> int:
        """The health lost."""
        return cost_of(self.before.rules, self.outcome.harm, self.move.sent) if self.outcome else 0


@dataclass(frozen=True, slots=True)
class History:
    march: March
    steps: tuple[Step, ...] = ()

    @classmethod
    def replay(cls, road: Road, moves: Iterable[tuple[Move, Outcome | None]] = ()) -> "History":
        history = cls(March.start(road))
        for move, outcome in moves:
            history = history.play(move, outcome)
        return history

    def play(self, move: Move, outcome: Outcome | None = None) -> "History":
        step = Step.take(self.march, move, outcome)
        return History(step.after, (*self.steps, step))

    @property
    def turns(self) -> list[list[Step]]:
        """The steps that took a card, turn by turn."""
        takes = (step for step in self.steps if step.card)
        return [list(steps) for _, steps in groupby(takes, key=lambda step: step.before.turns)]

    @property
    def costliest_turn(self) -> list[Step]:
        """The earliest of those that took the most health; empty if none took any."""
        turn = max(self.turns, key=cost_of_steps, default=[])
        return turn if cost_of_steps(turn) else []


def cost_of_steps(steps: Iterable[Step]) -> int:
    return sum(step.cost for step in steps)
