"""The daily tournament of three fronts, and its monthly seasons."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.models import Commander
from fronts.models.wars import LORD_CHOICES, WarArmy
from heroes_lib.moments import today


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def due(self) -> "TournamentQuerySet":
        """The oldest first, as each day's ratings rest on the day before."""
        return self.filter(settled_at=None, day__lt=today()).order_by("day")

    def lock(self, tournament: "Tournament") -> None:
        """Its row guards its entries. Take it before any commander's."""
        self.select_for_update(no_key=True).values("pk").get(pk=tournament.pk)


class Tournament(models.Model):
    """Made by its first entry."""

    day = models.DateField(_("day"), primary_key=True)
    army = models.ForeignKey(WarArmy, models.PROTECT, verbose_name=_("warriors"))
    #: The plans that played, the lords' included.
    size = models.PositiveIntegerField(_("plans"), default=0)
    everyone_met = models.BooleanField(_("every plan met every other"), default=True)
    settled_at = models.DateTimeField(_("settled"), null=True)

    objects = TournamentQuerySet.as_manager()

    class Meta:
        ordering = ["-day"]
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")

    def __str__(self) -> str:
        return str(self.day)

    def get_absolute_url(self) -> str:
        return reverse("fronts:tournament", args=[self.day])


class PendingResults(models.Model):
    """A day's results, between being decided and being handed out."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    #: For each entry, its `id` and the values of `Entry.RESULT_FIELDS`.
    rows = models.JSONField()

    def __str__(self) -> str:
        return str(self.tournament_id)


class Entry(models.Model):
    """A sealed plan, which stays a secret until its tournament is settled."""

    RESULT_FIELDS = ("place", "points", "won", "drawn", "lost", "prize", "rating", "rating_change")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    commander = models.ForeignKey(
        Commander, models.CASCADE, null=True, related_name="entries", db_index=False
    )
    lord = models.CharField(max_length=8, blank=True, choices=LORD_CHOICES)
    plan = models.JSONField()
    sealed_at = models.DateTimeField(default=timezone.now)
    #: A moderator's reason for taking it out of the tournament.
    struck_for = models.CharField(_("struck for"), max_length=200, blank=True, default="")
    #: Played for no gold, as some plans did in tournaments settled by release 1.1.
    is_extra = models.BooleanField(default=False)

    place = models.PositiveIntegerField(null=True)
    points = models.PositiveSmallIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    prize = models.PositiveBigIntegerField(default=0)
    #: After this day.
    rating = models.IntegerField(default=0)
    rating_change = models.IntegerField(default=0)

    class Meta:
        verbose_name = _("tournament entry")
        verbose_name_plural = _("tournament entries")
        constraints = [
            models.UniqueConstraint(name="fronts_one_entry", fields=["commander", "tournament"])
        ]
        indexes = [models.Index(name="fronts_entries_by_place", fields=["tournament", "place"])]

    def __str__(self) -> str:
        return f"{self.tournament_id}: {self.commander or self.get_lord_display()}"


class SeasonScore(models.Model):
    """A commander's month in the tournament. Their latest holds their rating."""

    commander = models.ForeignKey(
        Commander, models.CASCADE, related_name="season_scores", db_index=False
    )
    #: The month's first day.
    season = models.DateField()
    points = models.PositiveIntegerField(default=0)
    days = models.PositiveSmallIntegerField(default=0)
    rating = models.IntegerField()

    class Meta:
        verbose_name = _("season score")
        verbose_name_plural = _("season scores")
        constraints = [
            models.UniqueConstraint(name="fronts_one_season_score", fields=["commander", "season"])
        ]
        indexes = [models.Index(name="fronts_season_table", fields=["season", "-points", "id"])]

    def __str__(self) -> str:
        return f"{self.season:%Y-%m}: {self.commander}"
