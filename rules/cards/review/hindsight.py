"""What the solver, which sees the deck, can say about a game."""

from itertools import takewhile

from rules.cards.history import History
from rules.cards.search.budget import Clock
from rules.cards.solver import Solution, solve


class Hindsight:
    """Collects what searches from points of the game find. A point is a number of moves played.

    A win from one point is a win from all before it, and a proof of none holds for all after it.
    """

    def __init__(self, history: History, clock: Clock) -> None:
        self._history = history
        self._clock = clock
        self._end = len(history.steps)
        #: The last point with a known win; -1 for none.
        self._winnable = -1
        #: The first point proved lost; beyond any point for none.
        self._lost = self._end + 2
        #: Complete lines from the start.
        self._lines: list[Solution] = []
        self._search_from(self._end, seconds=0)

    @property
    def last_winnable(self) -> int | None:
        return self._winnable if self._winnable >= 0 else None

    @property
    def lost_for_certain(self) -> bool:
        return self._lost == self._winnable + 1

    @property
    def best(self) -> Solution:
        return max(self._lines, key=lambda line: (line.score, line.optimal, line.unwinnable))

    def find_best_line(self, deadline: float) -> None:
        self._search_from(0, deadline - self._clock(), stop_at_win=False)

    def find_turning_point(self, deadline: float) -> None:
        """Bisect with short searches, then give the first point with no known win the rest."""
        no_win_found = min(self._lost, self._end + 1)
        while (gap := no_win_found - self._winnable) > 1 and self._clock() < deadline:
            middle = self._winnable + gap // 2
            if not self._search_from(middle, (deadline - self._clock()) / (2 * gap.bit_length())):
                no_win_found = middle
        while self._winnable < self._end and not self.lost_for_certain and self._clock() < deadline:
            self._search_from(self._winnable + 1, deadline - self._clock())

    def _search_from(self, point: int, seconds: float, *, stop_at_win: bool = True) -> bool:
        past = self._history.until(point)
        found = solve(past.game, seconds, stop_at_win=stop_at_win, clock=self._clock)
        moves = past.moves + found.moves
        if found.won:
            pairs = zip(moves, self._history.moves, strict=False)
            followed = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            self._winnable = max(self._winnable, followed)
        if found.unwinnable:
            self._lost = min(self._lost, point)
        # What is proved about a later point says nothing about the whole deal.
        in_part = Solution(moves, found.score, found.won, optimal=False, unwinnable=False)
        self._lines.append(in_part if point else found)
        return found.won
