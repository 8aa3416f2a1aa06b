"""What each move and each deal did to the chance of winning, as far as the player could know."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import nlargest
from itertools import pairwise
from math import isclose
from typing import TypeVar

from rules.cards.coach import View, advise, chance_before_deal
from rules.cards.game import Status
from rules.cards.history import History
from rules.cards.moves import Move
from rules.cards.search.budget import Budget

#: How many mistakes, and how many unlucky deals, a review names.
MOST_NAMED = 3
#: A smaller loss is within the coach's own error.
LEAST_COST = 0.05
#: Stored chances are rounded.
_ROUNDING = 0.001


@dataclass(frozen=True, slots=True)
class Mistake:
    #: The move's place in the history's steps, from 0.
    index: int
    played: Move
    better: Move
    #: The chance of winning that the move gave up, before any new card was seen.
    cost: float


@dataclass(frozen=True, slots=True)
class BadLuck:
    #: The step that dealt the cards.
    index: int
    #: How far the chance fell when they were seen.
    cost: float


@dataclass(frozen=True, slots=True)
class Judgement:
    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    bad_luck: tuple[BadLuck, ...]
    judged_moves: int


def judge_moves(history: History, out_of_time: Budget, given: int = 0) -> Judgement:
    """If time runs out, the moves not reached are not judged, and repeat the last chance."""
    advice_for = cache(advise)  # Endless skips come back to the same views.

    def chance_at(move_count: int) -> float:
        game = history.until(move_count).game
        if game.status is Status.PLAYING:
            return advice_for(View.of(game)).chance
        return float(game.status is Status.WON)

    chances, mistakes, bad_luck = [chance_at(0)], [], []
    for index, step in enumerate(history.steps):
        if out_of_time():
            break
        view = View.of(step.before)
        advice = advice_for(view)
        expected = actual = chance_at(index + 1)
        if step.dealt and not view.knows_every_card:
            expected = chance_before_deal(view, step.move)
            bad_luck.append(BadLuck(index, expected - actual))
        if step.move != advice.move:
            mistakes.append(Mistake(index, step.move, advice.move, advice.chance - expected))
        chances.append(actual)

    judged_moves = len(chances) - 1
    chances += [chances[-1]] * (len(history.steps) - judged_moves)
    chances[-1] = chance_at(len(history.steps))
    return Judgement(
        tuple(chances), _costliest(mistakes, given), _costliest(bad_luck, given), judged_moves
    )


_Loss = TypeVar("_Loss", Mistake, BadLuck)


def _costliest(losses: Iterable[_Loss], given: int) -> tuple[_Loss, ...]:
    worth_naming = [loss for loss in losses if loss.cost >= LEAST_COST and loss.index >= given]
    return tuple(nlargest(MOST_NAMED, worth_naming, key=lambda loss: loss.cost))


def chance_curve(
    chances: Sequence[float], costs: Mapping[int, float]
) -> list[tuple[int, float, bool]]:
    """The points of a chart: moves played, the chance, and whether a mistake led there.

    `costs` are those of the mistakes, by index. A mistake is judged before the next cards are
    seen, and a lucky deal may more than make up for it. So a mistake that dealt cards gets a point
    of its own, ahead of the deal's.

    >>> chance_curve([0.75, 0.875, 0.375], {0: 0.25, 1: 0.5})
    [(0, 0.75, False), (1, 0.5, True), (1, 0.875, False), (2, 0.375, True)]
    """
    points = [(0, chances[0], False)]
    for index, (before, after) in enumerate(pairwise(chances)):
        if index in costs:
            points.append((index + 1, max(before - costs[index], 0), True))
        if index not in costs or not isclose(points[-1][1], after, abs_tol=_ROUNDING):
            points.append((index + 1, after, False))
    return points
