from django.db import models
from django.urls import reverse

from armies.models import Commander
from battleofcards.models.card_game import RULE_SET_NAMES
from rules.cards import BATTLE
from rules.cards.puzzles.grading import level_at


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def shelf(self, rules: str, grade: int) -> "PuzzleQuerySet":
        return self.filter(rules=rules, grade=grade)

    def new_to(self, progress: "PuzzleProgress", rules: str, grade: int) -> "PuzzleQuerySet":
        return self.shelf(rules, grade).filter(pk__gt=progress.bookmark(rules, grade))


class Puzzle(models.Model):
    """A puzzle found ahead of time. Everyone works through the same shelves, oldest first."""

    #: The whole position, so that a link outlives the row.
    code = models.CharField(max_length=80, unique=True)
    rules = models.CharField(max_length=20, choices=list(RULE_SET_NAMES.items()))
    grade = models.PositiveSmallIntegerField()

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(name="battleofcards_puzzle_shelf", fields=["rules", "grade", "id"])]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("cards:puzzle", args=[self.code])


class PuzzleProgress(models.Model):
    """Only first tries count. A guest's progress has no row: the session holds its fields."""

    SESSION_KEY = "cards.puzzles"
    FIELDS = ("step", "tried", "solved", "rules", "bookmarks")

    player = models.OneToOneField(
        Commander, models.CASCADE, primary_key=True, related_name="puzzle_progress"
    )
    step = models.PositiveSmallIntegerField(default=0)
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    #: The rule set of the last puzzle tried.
    rules = models.CharField(max_length=20, default=BATTLE.key)
    #: For each shelf, the id of the last puzzle tried.
    bookmarks = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"{self.solved}/{self.tried}"

    @property
    def level(self) -> int:
        return level_at(self.step)

    def bookmark(self, rules: str, grade: int) -> int:
        return int(self.bookmarks.get(f"{rules} {grade}", 0))

    def has_passed(self, puzzle: Puzzle) -> bool:
        return puzzle.pk <= self.bookmark(puzzle.rules, puzzle.grade)

    def move_past(self, puzzle: Puzzle) -> None:
        self.bookmarks = self.bookmarks | {f"{puzzle.rules} {puzzle.grade}": puzzle.pk}
        self.rules = puzzle.rules
