from dataclasses import replace
from datetime import datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models import Commander
from armies.models.army import MAX_NAME_LENGTH as MAX_ARMY_NAME_LENGTH
from armies.models.commander import MAX_NAME_LENGTH
from armies.models.languages import in_viewers_language
from battles.models.report import Report
from heroes_lib.text import isolate
from heroes_lib.tokens import TOKEN_LENGTH, new_token
from rules.war import BattleRules, Side
from rules.war.rewards import Uncounted

RULES_NAMES = {
    BattleRules.BASIC: pgettext_lazy("battle", "Basic"),
    BattleRules.ARMORED: pgettext_lazy("battle", "Armored"),
    BattleRules.TACTICAL: pgettext_lazy("battle", "Tactical"),
}
RULES_CHOICES = [(rules.value, name) for rules, name in RULES_NAMES.items()]
UNCOUNTED_WORDS = {
    Uncounted.UNUSED: _("The admin's armies count only once the admin plays."),
    Uncounted.SMALL_ARMY: _("That army is too small to count."),
    Uncounted.SAME_PLAYER: _("Today's fair fight with this player is used."),
    Uncounted.DAY_LIMIT: _("The day's fair fights are used up."),
    Uncounted.UNFAIR: _("Not a fair fight: those sent cost more than the enemy."),
}

_A_MOMENT = timedelta(minutes=5)


class BattleQuerySet(models.QuerySet["Battle"]):
    def of(self, commander: Commander) -> "BattleQuerySet":
        return self.filter(models.Q(attacker=commander) | models.Q(defender=commander))

    def unread_by(self, commander: Commander) -> "BattleQuerySet":
        return self.filter(defender=commander, unread=True)

    def since(self, when: datetime) -> "BattleQuerySet":
        return self.filter(fought_at__gt=when)

    def for_lists(self) -> "BattleQuerySet":
        return self.defer("report", "search_key")

    def just_fought(self) -> "BattleQuerySet":
        return self.for_lists().since(timezone.now() - _A_MOMENT)

    def lock(self) -> None:
        """In id order, before a change to many: their opponents may be changing the same rows."""
        list(self.select_for_update(no_key=True).order_by("pk").values_list("pk"))


class Battle(models.Model):
    """A battle fought. It keeps its own copy of every name and stat, so it never changes."""

    token = models.CharField(max_length=TOKEN_LENGTH, unique=True, default=new_token)
    fought_at = models.DateTimeField(_("time"), default=timezone.now)
    rules = models.CharField(_("rule set"), max_length=20, choices=RULES_CHOICES)
    attacker = models.ForeignKey(
        Commander, models.SET_NULL, null=True, related_name="attacks", db_index=False
    )
    defender = models.ForeignKey(
        Commander, models.SET_NULL, null=True, related_name="defences", db_index=False
    )
    # Not foreign keys: the armies may be gone.
    attacking_army_id = models.BigIntegerField()
    defending_army_id = models.BigIntegerField()
    against_computer = models.BooleanField(_("on the campaign"), default=False)
    winner = models.CharField(
        _("winner"),
        max_length=8,
        blank=True,
        choices=[(Side.ATTACKER.value, _("attacker")), (Side.DEFENDER.value, _("defender"))],
    )
    #: The attacker's. 0 with no win, and in battles between players from before there were stars.
    stars = models.PositiveSmallIntegerField(_("stars"), default=0, db_default=0)
    #: Of those who fought. Null from before there were stars.
    attacker_price = models.PositiveBigIntegerField(null=True)
    defender_price = models.PositiveBigIntegerField(null=True)
    loot = models.PositiveBigIntegerField(_("loot"), default=0)
    prize = models.PositiveBigIntegerField(_("prize"), default=0, db_default=0)
    #: An `Uncounted`, where a fight between players moved only warriors.
    uncounted = models.CharField(max_length=20, blank=True, default="", db_default="")
    # Only old battles have these: the percentage of the usual loot and rating that was at stake,
    # and why the loot was cut.
    stakes = models.PositiveSmallIntegerField(_("stakes, %"), null=True)
    loot_cut = models.CharField(max_length=10, blank=True, default="", db_default="")
    #: How many stood against the attack, and how many of those who fell will return.
    defenders = models.PositiveIntegerField(default=0, db_default=0)
    wounded = models.PositiveIntegerField(_("wounded"), default=0, db_default=0)
    #: The attacker's gain and the defender's loss. Null where the battle wasn't rated.
    rating_change = models.IntegerField(_("rating change"), null=True)
    #: By the defender; the attacker sees the report at once.
    unread = models.BooleanField(default=False)
    #: The defender has attacked the attacker since.
    avenged = models.BooleanField(default=False, db_default=False)

    #: The format is described in report.py.
    report = models.JSONField()
    # The report names a commander of the campaign, and their army, in English.
    defender_name_ru = models.CharField(max_length=MAX_NAME_LENGTH, default="", db_default="")
    defending_army_ru = models.CharField(max_length=MAX_ARMY_NAME_LENGTH, default="", db_default="")
    # Copied from the report, for lists and for the admin's search.
    attacker_name = models.CharField(_("attacker"), max_length=MAX_NAME_LENGTH)
    defender_name = models.CharField(_("defender"), max_length=MAX_NAME_LENGTH)
    attacker_losses = models.PositiveIntegerField(_("attacker's losses"))
    defender_losses = models.PositiveIntegerField(_("defender's losses"))
    attacker_fled = models.BooleanField(default=False)
    defender_fled = models.BooleanField(default=False)
    attacker_destroyed = models.BooleanField(default=False, db_default=False)
    defender_destroyed = models.BooleanField(default=False, db_default=False)
    search_key = models.TextField()

    objects = BattleQuerySet.as_manager()

    class Meta:
        ordering = ["-fought_at", "-id"]
        verbose_name = _("battle report")
        verbose_name_plural = _("battle reports")
        indexes = [
            models.Index(name="battles_by_attacker", fields=["attacker", "fought_at"]),
            models.Index(name="battles_by_defender", fields=["defender", "fought_at"]),
            models.Index(name="battles_by_time", fields=["fought_at"]),
        ]

    def __str__(self) -> str:
        return f"{isolate(self.attacker_name)} → {isolate(self.defender_name)}"

    def get_absolute_url(self) -> str:
        return reverse("battles:report", args=[self.token])

    @property
    def shown_defender(self) -> str:
        return in_viewers_language(self.defender_name, self.defender_name_ru)

    def read_report(self) -> Report:
        report = Report.from_json(self.report)
        defender = replace(
            report.parties[Side.DEFENDER],
            commander_ru=self.defender_name_ru,
            army_ru=self.defending_army_ru,
        )
        return replace(report, parties={**report.parties, Side.DEFENDER: defender})

    def side_of(self, viewer_id: int | None) -> Side | None:
        sides = {self.attacker_id: Side.ATTACKER, self.defender_id: Side.DEFENDER}
        return None if viewer_id is None else sides.get(viewer_id)
