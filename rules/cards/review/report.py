"""The whole review, within one time limit."""

from dataclasses import dataclass
from time import monotonic

from rules.cards.history import History
from rules.cards.review.hindsight import Hindsight
from rules.cards.review.judgement import BadLuck, Mistake, judge_moves
from rules.cards.search.budget import Clock, until
from rules.cards.solver import Solution

# The share of the time by which each stage ends. What one leaves unused passes to the next, and
# the end is kept free because a search takes a moment to stop.
_MOVES_JUDGED, _TURNING_POINT_FOUND, _BEST_LINE_FOUND = 0.5, 0.7, 0.95


@dataclass(frozen=True, slots=True)
class Review:
    #: The coach's chance of winning before each move, and after the last.
    chances: tuple[float, ...]
    #: Costliest first.
    mistakes: tuple[Mistake, ...]
    #: Costliest first.
    bad_luck: tuple[BadLuck, ...]
    #: Fewer than the game's moves where time ran out.
    judged_moves: int
    #: In hindsight, the greatest number of moves played after which the solver found a win.
    last_winnable: int | None
    #: Proved: no win exists one move after that point or, if there is none, from the start.
    lost_for_certain: bool
    #: The best line found for the whole deal, the player's own included.
    best: Solution


def review(history: History, seconds: float, given: int = 0, *, clock: Clock = monotonic) -> Review:
    """Review a finished or abandoned game, whose first `given` moves were not the player's."""
    began = clock()
    judgement = judge_moves(history, until(began + seconds * _MOVES_JUDGED, clock), given)
    hindsight = Hindsight(history, clock)
    hindsight.find_turning_point(began + seconds * _TURNING_POINT_FOUND)
    hindsight.find_best_line(began + seconds * _BEST_LINE_FOUND)
    return Review(
        judgement.chances,
        judgement.mistakes,
        judgement.bad_luck,
        judgement.judged_moves,
        hindsight.last_winnable,
        hindsight.lost_for_certain,
        hindsight.best,
    )
