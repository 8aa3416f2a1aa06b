"""A circle and its members."""

from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Guest, Owned, OwnedQuerySet
from armies.models import Commander
from heroes_lib.text import fold, isolate
from heroes_lib.tokens import TOKEN_LENGTH, new_token

MAX_NAME_LENGTH = 30


class Named(models.Model):
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    #: For a moderator's search.
    name_key = models.TextField(blank=True, editable=False)
    #: A moderator chose the name, so its owner can't change it back.
    is_name_fixed = models.BooleanField(default=False, editable=False)

    class Meta:
        abstract = True

    def set_name(self, name: str) -> None:
        self.name, self.name_key = name, fold(name)


class Circle(Named):
    """Its row is the lock for its members and its rounds."""

    link = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token, editable=False)
    #: A duel is the circle of two that a profile's challenge opens. It has no name and no
    #: organiser, nobody else can join, and this holds the two commanders' ids.
    duel = models.CharField(max_length=40, unique=True, null=True, blank=True, editable=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    #: When the next round of "every day" is due. None while that programme is off.
    next_daily_at = models.DateTimeField(null=True, editable=False)
    #: The `Pick` that the organiser has made for the next round.
    next_pick = models.CharField(max_length=30, blank=True, editable=False)
    opened_at = models.DateTimeField(_("opened"), default=timezone.now, editable=False)
    #: When somebody last joined or played.
    active_at = models.DateTimeField(_("last active"), default=timezone.now, editable=False)

    class Meta:
        verbose_name = _("circle")
        verbose_name_plural = _("circles")

    def __str__(self) -> str:
        return isolate(self.name) or str(_("Challenge"))

    def get_absolute_url(self) -> str:
        return reverse("circles:circle", args=[self.link])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class MemberQuerySet(OwnedQuerySet["Member"]):
    def present(self) -> "MemberQuerySet":
        return self.filter(has_left=False)

    def reachable(self) -> "MemberQuerySet":
        """Less the banned, and guests whose sessions have expired."""
        return self.present().filter(
            models.Q(guest__isnull=False) | models.Q(commander__is_active=True)
        )


class Member(Named, Owned):
    """A seat. It outlasts leaving, so that coming back gives no second attempt at a round."""

    circle = models.ForeignKey(Circle, models.CASCADE, related_name="members")
    #: A deleted account leaves a nameless seat. A guest's key brings them back to theirs even
    #: after their session has expired.
    commander = models.ForeignKey(Commander, models.SET_NULL, null=True, related_name="+")
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token, editable=False)
    #: Which picture stands for them.
    figure = models.PositiveSmallIntegerField(default=0)
    is_organiser = models.BooleanField(_("organiser"), default=False)
    has_left = models.BooleanField(_("has left"), default=False)
    #: The circle's link when the organiser removed them. Only a new one lets them in again.
    removed_under = models.CharField(max_length=TOKEN_LENGTH, blank=True)

    objects = MemberQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = _("member of a circle")
        verbose_name_plural = _("members of circles")
        constraints = [
            models.UniqueConstraint(name="circles_one_seat", fields=["commander", "circle"]),
            models.UniqueConstraint(name="circles_one_guest_seat", fields=["guest", "circle"]),
            models.UniqueConstraint(
                name="circles_one_organiser",
                fields=["circle"],
                condition=models.Q(is_organiser=True),
            ),
        ]

    def __str__(self) -> str:
        return shown_name(self.name)


def shown_name(name: str) -> str:
    """A removed member's name goes with them."""
    return isolate(name) or str(_("Former member"))
