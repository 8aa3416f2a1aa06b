"""The solver: it sees the deck, and finds the best line that it can within a budget.

>>> from rules.cards import BATTLE, parse_deck
>>> solution = solve(Game.start(BATTLE, parse_deck("KS QC 9D 5H 4C")), seconds=60)
>>> solution.score, solution.optimal
(18, True)
"""

from dataclasses import dataclass
from random import Random
from time import monotonic

from rules.cards.deck import Card
from rules.cards.game import Game, Status
from rules.cards.moves import Move
from rules.cards.rulesets import RuleSet
from rules.cards.search.budget import Budget, Clock, positions, until
from rules.cards.search.lines import LineSearch
from rules.cards.search.model import Model, move_for

__all__ = ["Solution", "solve", "winnable_deal"]

#: The work after which another shuffle is a better bet than more search.
_POSITIONS_PER_SHUFFLE = 20_000


@dataclass(frozen=True, slots=True)
class Solution:
    #: Legal moves from the position given to the end of the game.
    moves: tuple[Move, ...]
    score: int
    won: bool
    #: Proved: no line scores more.
    optimal: bool
    #: Proved: no line wins. A lost line without this means only that no win was found.
    unwinnable: bool


def solve(
    game: Game, seconds: float, *, stop_at_win: bool = False, clock: Clock = monotonic
) -> Solution:
    """The best line found in the time. With `stop_at_win`, a win or a proof of none is enough."""
    return solve_within(game, until(clock() + seconds, clock), stop_at_win=stop_at_win)


def solve_within(game: Game, budget: Budget, *, stop_at_win: bool = False) -> Solution:
    if game.score is not None:
        won = game.status is Status.WON
        return Solution((), game.score.total, won, optimal=True, unwinnable=not won)

    search = _search(game, budget)
    search.find_win()
    if not stop_at_win:
        search.find_best()

    moves = []
    for action in search.actions:
        moves.append(move_for(action, game.table))
        game = game.play(moves[-1])
    return Solution(
        tuple(moves),
        search.score,
        won=game.status is Status.WON,
        optimal=search.score >= search.ceiling,
        unwinnable=search.ceiling <= 0,
    )


def winnable_deal(
    rules: RuleSet, rng: Random, seconds: float, *, clock: Clock = monotonic
) -> tuple[Card, ...] | None:
    """A shuffle with a proven win, or None if the time runs out.

    Each shuffle gets a fixed amount of work, so a seed gives the same deal on any machine.
    """
    out_of_time = until(clock() + seconds, clock)
    while not out_of_time():
        deck = rules.shuffled(rng)
        if finds_win(Game.start(rules, deck), out_of_time):
            return deck
    return None


def finds_win(game: Game, out_of_time: Budget) -> bool:
    """With a fixed amount of work, so that the answer is the same on any machine."""
    out_of_work = positions(_POSITIONS_PER_SHUFFLE)
    search = _search(game, lambda: out_of_work() or out_of_time())
    search.find_win()
    return search.score > 0


def _search(game: Game, budget: Budget) -> LineSearch:
    model = Model(game.rules)
    return LineSearch(model, model.face_up(game), budget)
