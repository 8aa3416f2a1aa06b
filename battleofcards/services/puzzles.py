"""Stocking the shelves of puzzles, and counting first tries. None of it touches a live game."""

from random import Random

from django.utils import timezone

from armies.models import Commander
from armies.services.feats import award
from battleofcards.models import Puzzle, PuzzleProgress
from battleofcards.queries.puzzles import progress_of
from battleofcards.sessions import SessionStore
from heroes_lib.workers import compute
from rules.cards import RULE_SETS
from rules.cards.puzzles.codes import code_of
from rules.cards.puzzles.finding import new_puzzle
from rules.cards.puzzles.grading import step_after
from rules.feats.cards import of_puzzle

SHELF_SIZE = 200


def stock(rules: str, grade: int) -> Puzzle:
    """Adds a new puzzle. On a full shelf it takes the place of the oldest."""
    found = compute(new_puzzle, RULE_SETS[rules], [grade], Random())
    puzzle, _ = Puzzle.objects.get_or_create(code=code_of(found.position), rules=rules, grade=grade)
    oldest = Puzzle.objects.shelf(rules, grade).reverse()[SHELF_SIZE:]
    Puzzle.objects.filter(pk__in=oldest).delete()
    return puzzle


def count_try(session: SessionStore, player: Commander | None, code: str, *, solved: bool) -> None:
    """Only the first try at a puzzle from the shelves counts."""
    puzzle = Puzzle.objects.filter(code=code).first()
    if puzzle is None:
        return
    with session.locked():
        progress = progress_of(session, player and Commander.objects.lock_one(player))
        if progress.has_passed(puzzle):
            return
        progress.move_past(puzzle)
        progress.step = step_after(progress.step, puzzle.grade, solved=solved)
        progress.tried += 1
        progress.solved += solved
        if player:
            progress.save()
            award(player.pk, of_puzzle(puzzle.grade) if solved else (), timezone.now())
        else:
            fields = {name: getattr(progress, name) for name in PuzzleProgress.FIELDS}
            session[PuzzleProgress.SESSION_KEY] = fields
