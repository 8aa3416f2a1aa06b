from functools import cached_property
from typing import Any, Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Owned, OwnedQuerySet
from heroes_lib.moments import end_of
from heroes_lib.tokens import TOKEN_LENGTH, new_token
from march.models.setup import Setup
from rules.march import History, Move, Outcome, Step


class DailyRoad(models.Model):
    """Laid when it is first asked for, so that nobody can work it out beforehand."""

    day = models.DateField(primary_key=True)
    setup = models.JSONField()

    def __str__(self) -> str:
        return self.day.isoformat()


class RunQuerySet(OwnedQuerySet["Run"]):
    def playing(self) -> Self:
        """The one played last comes first."""
        return self.filter(finished_at=None).order_by("-played_at", "-pk")

    def finished(self) -> Self:
        return self.exclude(finished_at=None)

    def of_unbanned(self) -> Self:
        return self.exclude(commander__is_active=False)

    def best_first(self) -> Self:
        return self.order_by("-won", "-score", "finished_at", "pk")

    def for_lists(self) -> Self:
        return self.defer("stored_setup", "steps")


class Run(Owned):
    class Origin(models.TextChoices):
        OWN = "own", _("A new road")
        DAILY = "daily", _("Today's March")
        CHALLENGE = "challenge", _("The same road again")
        ROUND = "round", _("A circle's round")

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    origin = models.CharField(_("road"), max_length=10, choices=Origin)
    level = models.PositiveSmallIntegerField(_("level"))
    stored_setup = models.JSONField()
    #: The setup's, by which the runs of one road are found. It tells the dice: never show it.
    seed = models.CharField(max_length=TOKEN_LENGTH, db_index=True)
    #: Each is a move in its notation, and for a fight the fields of its `Outcome`. So no later
    #: change to the battles can alter a fight that has been fought.
    steps = models.JSONField(default=list)
    #: A player's first run teaches the game.
    teaches = models.BooleanField(default=False)

    day = models.DateField(null=True)
    #: The player had not seen this road before.
    first_attempt = models.BooleanField(default=False)
    #: The run from whose link this one began.
    challenger = models.ForeignKey("self", models.SET_NULL, null=True, related_name="answers")
    #: Somebody has answered its link since its player last looked.
    has_news = models.BooleanField(default=False)
    #: Where the ending of a round leads.
    round_url = models.CharField(max_length=200, blank=True)
    #: When a round's run ends where it stands.
    deadline = models.DateTimeField(null=True)

    started_at = models.DateTimeField(_("started"), default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True)
    #: A run that was given up is finished and not won.
    won = models.BooleanField(_("won"), default=False)
    score = models.PositiveSmallIntegerField(_("Score"), default=0)
    gold = models.PositiveIntegerField(_("gold"), default=0)
    struck_for = models.CharField(_("struck for"), max_length=200, blank=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        verbose_name = _("run of the March")
        verbose_name_plural = _("runs of the March")
        indexes = [
            models.Index(name="march_run_by_day", fields=["day"]),
            models.Index(name="march_run_by_level", fields=["level", "-won", "-score"]),
        ]
        constraints = [
            models.UniqueConstraint(
                name=f"march_one_first_attempt_a_{owner}",
                fields=[owner, "day"],
                condition=models.Q(first_attempt=True),
            )
            for owner in ("commander", "guest")
        ]

    def __str__(self) -> str:
        return _("The March, level %(level)s") % {"level": self.level}

    def get_absolute_url(self) -> str:
        return reverse("march:run", args=[self.token])

    @property
    def ran_out_of_time(self) -> bool:
        return self.deadline is not None and self.finished_at == self.deadline

    @property
    def is_ranked(self) -> bool:
        """A first attempt, which for a day's March was finished on its day."""
        is_late = self.day and self.finished_at and self.finished_at >= end_of(self.day)
        return self.first_attempt and not is_late

    @cached_property
    def setup(self) -> Setup:
        return Setup.from_json(self.stored_setup)

    @cached_property
    def history(self) -> History:
        return History.replay(self.setup.road, (_load_step(*step) for step in self.steps))

    def add(self, history: History) -> None:
        """Takes the history that is one step longer."""
        self.steps, self.history = [*self.steps, _dump_step(history.steps[-1])], history


def _dump_step(step: Step) -> list[Any]:
    return [str(step.move), *(step.outcome or ())]


def _load_step(move: str, *fight: Any) -> tuple[Move, Outcome | None]:
    if not fight:
        return Move.parse(move), None
    ours, theirs, harm, dead = fight
    return Move.parse(move), Outcome(ours, theirs, harm, tuple(dead))
