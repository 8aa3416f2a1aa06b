from functools import lru_cache

from django.contrib.sessions.backends.base import SessionBase

from armies.models import Commander
from battleofcards.models import Puzzle, PuzzleProgress
from heroes_lib.workers import compute
from rules.cards.puzzles.codes import read_code
from rules.cards.puzzles.grading import grade_of, levels_within_reach
from rules.cards.puzzles.proof import Prover


def progress_of(session: SessionBase, player: Commander | None) -> PuzzleProgress:
    """An account that has tried no puzzle carries on from what its session did as a guest."""
    stored = PuzzleProgress.objects.filter(player=player).first() if player else None
    return stored or PuzzleProgress(player=player, **session.get(PuzzleProgress.SESSION_KEY, {}))


def grades_running_out(progress: PuzzleProgress, rules: str, in_hand: str) -> list[int]:
    """The grades that the player may need next, and of which no other puzzle is ready."""
    others = Puzzle.objects.exclude(code=in_hand)
    grades = levels_within_reach(progress.step)
    return [grade for grade in grades if not others.new_to(progress, rules, grade).exists()]


@lru_cache(maxsize=1024)
def measured_grade(code: str) -> int:
    """For a puzzle that is on no shelf."""
    position = read_code(code)
    return compute(grade_of, position, Prover(position.rules))
