"""How hard a puzzle is, and which puzzles a player is ready for."""

from bisect import bisect_right
from functools import cache

from rules.cards.game import Game
from rules.cards.puzzles.proof import Prover
from rules.cards.search.model import Position
from rules.cards.search.plausible import PlausiblePlayer

GRADES = (1, 2, 3, 4, 5)
#: Plausible play wins a puzzle of grade 4, 3, 2 and 1 at least this often.
LEAST_CHANCES = (0.003, 0.03, 0.12, 0.35)
#: Wide, so that a long line counts as harder than a short one even where each turn looks right.
DOUBT = 6

_STEPS_PER_GRADE = 2
TOP_STEP = len(GRADES) * _STEPS_PER_GRADE - 1


def plausible_chance(game: Game, prover: Prover) -> float:
    """The exact share of games that plausible play wins from here."""
    player = PlausiblePlayer(game.rules, DOUBT)

    @cache
    def chance(position: Position) -> float:
        if not position[0][0]:
            return 1
        ways = zip(*player.choices(position), strict=True)
        return sum(share * chance(ending) for ending, share in ways if prover.wins_from(ending))

    return chance(player.model.face_up(game))


def grade_of(game: Game, prover: Prover) -> int:
    return GRADES[-1] - bisect_right(LEAST_CHANCES, plausible_chance(game, prover))


def level_at(step: int) -> int:
    """The grade for a player who has climbed so many steps."""
    return GRADES[step // _STEPS_PER_GRADE]


def step_after(step: int, grade: int, *, solved: bool) -> int:
    """A first try moves the player, unless it is no surprise: an easier win or a harder loss."""
    if solved:
        return min(step + (grade >= level_at(step)), TOP_STEP)
    return max(step - (grade <= level_at(step)), 0)


def levels_within_reach(step: int) -> list[int]:
    """Those at which one more first try may leave the player."""
    return sorted({level_at(min(max(step + way, 0), TOP_STEP)) for way in (-1, 0, 1)})
