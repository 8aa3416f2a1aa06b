"""Easy, normal and hard deals: all can be won, and they differ in how often plausible play wins."""

from enum import StrEnum
from random import Random
from time import monotonic

from rules.cards.deck import Card
from rules.cards.game import Game
from rules.cards.rulesets import RuleSet
from rules.cards.search.budget import Clock, until
from rules.cards.search.plausible import PlausiblePlayer
from rules.cards.solver import finds_win


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


TRIALS = 24
#: The least and the most of the trial games that plausible play wins.
WINS = {Difficulty.EASY: (18, TRIALS), Difficulty.NORMAL: (7, 12), Difficulty.HARD: (0, 0)}
_DOUBT = 3
#: Once a shuffle is this many wins behind the pace, another is the better bet.
_LAG = 1


def graded_deal(
    rules: RuleSet, difficulty: Difficulty, rng: Random, seconds: float, *, clock: Clock = monotonic
) -> tuple[Card, ...] | None:
    """A shuffle of that difficulty with a proven win, or None if the time runs out."""
    least, most = WINS[difficulty]
    out_of_time = until(clock() + seconds, clock)
    while not out_of_time():
        deck = rules.shuffled(rng)
        game = Game.start(rules, deck)
        # A trial game that was won is proof enough.
        if _wins_between(game, least, most, rng) and (least or finds_win(game, out_of_time)):
            return deck
    return None


def plausible_win_rate(game: Game, trials: int, rng: Random) -> float:
    player = PlausiblePlayer(game.rules, _DOUBT)
    start = player.model.face_up(game)
    return sum(player.wins(start, rng) for _ in range(trials)) / trials


def _wins_between(game: Game, least: int, most: int, rng: Random) -> bool:
    player = PlausiblePlayer(game.rules, _DOUBT)
    start, wins = player.model.face_up(game), 0
    for played in range(1, TRIALS + 1):
        wins += player.wins(start, rng)
        if wins > most or wins + _LAG < least * played / TRIALS:
            return False
    return wins >= least
