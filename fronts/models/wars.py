"""Wars of three fronts, against a lord or a friend."""

import json
from dataclasses import asdict
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts.models import Guest, Player
from armies.models import Commander, UnitTypes
from battles.models.report import names_of
from fronts.forecast.lords import Lord
from heroes_lib.text import isolate
from heroes_lib.tokens import TOKEN_LENGTH, new_token
from rules.war import Army, Side, Speciality, Unit
from rules.war.fronts import Plan
from rules.war.war_armies import numbered_army

LORD_NAMES = {
    Lord.EVEN: _("Sir Evenhand"),
    Lord.RAM: _("Baron Ironbrow"),
    Lord.REEVE: _("The Old Quartermaster"),
    Lord.FOX: _("The Fox Countess"),
    Lord.QUEEN: _("The Veiled Queen"),
}
LORD_CHOICES = [(lord.value, name) for lord, name in LORD_NAMES.items()]

#: How long a challenge waits for its answer.
CHALLENGE_LIFE = timedelta(days=7)


class WarArmy(models.Model):
    """An army with its own copy of the names and stats, shared by all the wars fought with it."""

    digest = models.CharField(max_length=64, unique=True)
    #: Which of `rules.war.war_armies.ARMIES` it is.
    number = models.PositiveSmallIntegerField()
    #: For each type its `count`, its `names` by language and its `stats`.
    troops = models.JSONField()

    def __str__(self) -> str:
        return ", ".join(f"{self.name(unit.key)} {count}" for unit, count in self.warriors.troops)

    @classmethod
    def numbered(cls, number: int, unit_types: UnitTypes) -> "WarArmy":
        """Not saved yet."""
        warriors = numbered_army([each.unit for each in unit_types.values()], number)
        names = names_of(unit_types)
        troops = json.dumps(
            [
                {"count": count, "names": names[unit.key], "stats": asdict(unit)}
                for unit, count in warriors.troops
            ]
        )
        digest = sha256(troops.encode()).hexdigest()
        return cls(digest=digest, number=number, troops=json.loads(troops))

    @cached_property
    def warriors(self) -> Army:
        counts = {}
        for troop in self.troops:
            specialities = tuple(Speciality(**each) for each in troop["stats"]["specialities"])
            counts[Unit(**troop["stats"] | {"specialities": specialities})] = troop["count"]
        return Army.of(counts)

    @cached_property
    def unit_names(self) -> dict[str, dict[str, str]]:
        return {troop["stats"]["key"]: troop["names"] for troop in self.troops}

    def name(self, key: str) -> str:
        names = self.unit_names[key]
        return isolate(names.get(get_language() or "en") or names["en"])


class QueensMix(models.Model):
    """The strongest lord's study of an army, which takes seconds to make."""

    army = models.OneToOneField(WarArmy, models.CASCADE, primary_key=True)
    plans = models.JSONField()
    shares = models.JSONField()

    def __str__(self) -> str:
        return str(self.army)


def in_seat(player: Player, seat: str) -> dict[str, Any]:
    """The fields of a war that name them as "first", "second" or "news_for"."""
    return player.fields(seat, f"{seat}_guest")


class WarQuerySet(models.QuerySet["War"]):
    def of(self, player: Player) -> "WarQuerySet":
        if not player:
            return self.none()
        first, second = (models.Q(**in_seat(player, seat)) for seat in ("first", "second"))
        return self.filter(first | second)

    def fought(self) -> "WarQuerySet":
        return self.filter(fought_at__isnull=False)

    def awaiting_answer(self) -> "WarQuerySet":
        sealed = self.filter(fought_at=None, sealed_at__gt=timezone.now() - CHALLENGE_LIFE)
        return sealed.exclude(first__is_active=False)

    def for_lists(self) -> "WarQuerySet":
        return self.select_related("first", "second", "invited").defer("fronts", "hindsight")


class War(models.Model):
    """Whoever seals first has the first seat, and attacks. Until then its opener sits there."""

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    army = models.ForeignKey(WarArmy, models.PROTECT, verbose_name=_("warriors"))
    #: Blank in a war between friends.
    lord = models.CharField(_("lord"), max_length=8, blank=True, choices=LORD_CHOICES)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="rematches")
    first = models.ForeignKey(
        Commander, models.SET_NULL, null=True, related_name="+", verbose_name=_("challenger")
    )
    second = models.ForeignKey(
        Commander, models.SET_NULL, null=True, related_name="+", verbose_name=_("opponent")
    )
    first_guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    second_guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")
    #: The only one who may answer, where the challenge names somebody.
    invited = models.ForeignKey(Commander, models.SET_NULL, null=True, related_name="+")
    #: In a rematch: the first seat is theirs who had the second in the series' first war.
    is_swapped = models.BooleanField(default=False)
    #: It joined an account while sealed, and the account may be the friend's. So none sees it.
    hides_plan = models.BooleanField(default=False)
    #: Who was away when the latest plan was sealed, until they look.
    news_for = models.ForeignKey(Commander, models.SET_NULL, null=True, related_name="+")
    news_for_guest = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="+")

    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    sealed_at = models.DateTimeField(null=True)
    fought_at = models.DateTimeField(_("fought"), null=True)
    #: Each is a `PlanRecord`. The first is a secret until the war is fought.
    first_plan = models.JSONField(null=True)
    second_plan = models.JSONField(null=True)
    winner = models.CharField(
        _("winner"),
        max_length=8,
        blank=True,
        choices=[(Side.ATTACKER.value, _("challenger")), (Side.DEFENDER.value, _("opponent"))],
    )
    #: For each front its `winner`, and its `report` unless a side sent nobody.
    fronts = models.JSONField(default=list)
    #: A `Hindsight` for each side that didn't win.
    hindsight = models.JSONField(default=dict)

    objects = WarQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]
        verbose_name = _("war of three fronts")
        verbose_name_plural = _("wars of three fronts")

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("fronts:war", args=[self.token])

    def side_of(self, player: Player) -> Side | None:
        if player.commander:
            seats = (self.first_id == player.commander.pk, self.second_id == player.commander.pk)
        elif key := player.guest_id:
            seats = (self.first_guest_id == key, self.second_guest_id == key)
        else:
            return None
        return next((side for side, theirs in zip(Side, seats, strict=True) if theirs), None)

    def plan(self, side: Side) -> Plan:
        record = self.first_plan if side is Side.ATTACKER else self.second_plan
        assert record is not None
        return Plan.from_record(self.army.warriors, record)

    def awaits_plan_of(self, player: Player) -> bool:
        if self.fought_at or self.has_expired:
            return False
        if self.sealed_at is None:
            return bool(self.side_of(player) or self.earlier_side_of(player))
        is_welcome = self.invited_id is None or self.invited == player.commander
        return is_welcome and not self.side_of(player)

    def is_news_for(self, player: Player) -> bool:
        if player.commander:
            return self.news_for_id == player.commander.pk
        return self.news_for_guest_id == player.guest_id

    def earlier_side_of(self, player: Player) -> Side | None:
        """In the war of which this is the rematch."""
        return self.previous.side_of(player) if self.previous else None

    @property
    def expires_at(self) -> datetime | None:
        return self.sealed_at + CHALLENGE_LIFE if self.sealed_at and not self.fought_at else None

    @property
    def has_expired(self) -> bool:
        """A banned player's challenge counts as expired."""
        if self.expires_at is None:
            return False
        return self.expires_at <= timezone.now() or bool(self.first and not self.first.is_active)
