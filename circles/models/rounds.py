"""Evenings and weeks, their rounds, and each member's one attempt at a round."""

from datetime import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from battleofcards.models import CardGame
from circles.models.circle import Circle, Member
from fronts.models.wars import WarArmy
from march.models import Run
from rules.circles.days import monday_of
from rules.circles.programmes import Game, Pick


class Contest(models.Model):
    """What has a table and a winner: an evening, or all the other rounds of a week."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="contests")
    #: In the circle's time zone. A week's is its Monday.
    day = models.DateField()
    #: How many rounds an evening has. None for a week.
    length = models.PositiveSmallIntegerField(null=True)
    is_over = models.BooleanField(default=False)
    winners = models.ManyToManyField(Member, related_name="victories")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"{'Evening' if self.is_evening else 'Week'} of {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("circles:contest", args=[self.pk])

    @property
    def is_evening(self) -> bool:
        return self.length is not None

    def has_run_out(self, now: datetime) -> bool:
        if self.length is None:
            return monday_of(now, self.circle.zone) > self.day
        return self.rounds.count() >= self.length


class Round(models.Model):
    """Closing it early moves `closes_at` to that moment. Scoring follows, and happens once."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="rounds", db_index=False)
    contest = models.ForeignKey(Contest, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    game = models.CharField(max_length=10, choices=[(game.value, game.value) for game in Game])
    variant = models.CharField(max_length=20, blank=True)
    #: What is the same for everyone, and a secret: a `deck`, a March's setup or the wars' `seed`.
    setup = models.JSONField()
    army = models.ForeignKey(WarArmy, models.PROTECT, null=True, related_name="+")
    opened_at = models.DateTimeField(default=timezone.now)
    closes_at = models.DateTimeField()
    is_scored = models.BooleanField(default=False)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(name="circles_round_numbers", fields=["circle", "number"]),
            models.UniqueConstraint(
                name="circles_one_round_at_a_time",
                fields=["circle"],
                condition=models.Q(is_scored=False),
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        """Without the circle's link, which may be replaced while a game holds this address."""
        return reverse("circles:round", args=[self.pk])

    @property
    def plan_url(self) -> str:
        return reverse("circles:plan", args=[self.pk])

    @property
    def pick(self) -> Pick:
        return Pick(Game(self.game), self.variant)

    @property
    def is_open(self) -> bool:
        return not self.is_scored and timezone.now() < self.closes_at


class Attempt(models.Model):
    """Has a card game, a run or a plan. The result is copied here when the round is scored."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="attempts", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="attempts")
    card_game = models.OneToOneField(CardGame, models.SET_NULL, null=True, related_name="+")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="+")
    #: A `PlanRecord`.
    plan = models.JSONField(null=True)

    won = models.BooleanField(default=False)
    #: A plan's is its share of wars won, in thousandths.
    score = models.IntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    points = models.PositiveSmallIntegerField(null=True)
    #: Whether the member has been shown how the round ended.
    is_seen = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(name="circles_one_attempt", fields=["round", "member"])
        ]
        indexes = [
            models.Index(
                name="circles_unseen", fields=["member"], condition=models.Q(is_seen=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}: {self.member}"
