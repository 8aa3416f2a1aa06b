from typing import Any

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from armies.models.commander import Commander
from armies.models.languages import in_viewers_language
from armies.models.unit_type import UnitType, UnitTypes
from heroes_lib.limits import BoundedField, enforce_bounds, length_between
from heroes_lib.text import fold, validate_visible
from rules import war
from rules.war.grounds import Ground

MAX_ARMIES = 50
MAX_NAME_LENGTH = 40
ARMY_IS_GONE = _("That army is no longer there: it was merged into another, or it fell in battle.")

GROUND_NAMES = {
    Ground.FIELD: _("Open field"),
    Ground.WALLS: _("Walls"),
    Ground.FOREST: _("Forest"),
}
GROUND_CHOICES = [(ground.value, name) for ground, name in GROUND_NAMES.items()]


class ArmyQuerySet(models.QuerySet["Army"]):
    def standing(self) -> "ArmyQuerySet":
        # SQLite would walk the index from `size > 0`, whatever nearer bound a query adds.
        return self.exclude(size=0)

    def in_play(self) -> "ArmyQuerySet":
        return self.standing().filter(commander__is_active=True).select_related("commander")

    def of_computers(self) -> "ArmyQuerySet":
        return self.filter(commander__in=Commander.objects.computers())


@enforce_bounds
class Army(models.Model):
    commander = models.ForeignKey(
        Commander,
        models.CASCADE,
        related_name="armies",
        verbose_name=_("commander"),
        db_index=False,
    )
    #: Unique for the commander, which is how the database holds them to the limit of armies.
    slot = BoundedField(least=1, most=MAX_ARMIES, editable=False)
    name = models.CharField(
        pgettext_lazy("army", "name"), max_length=MAX_NAME_LENGTH, validators=[validate_visible]
    )
    name_key = models.TextField(editable=False)
    #: Only the campaign's armies have one.
    name_ru = models.CharField(
        max_length=MAX_NAME_LENGTH, default="", db_default="", editable=False
    )
    melee_order = models.JSONField(_("melee order"), default=list, editable=False)
    #: Empty for an army that isn't stationed.
    ground = models.CharField(
        _("ground"),
        max_length=10,
        choices=GROUND_CHOICES,
        blank=True,
        default="",
        db_default="",
        editable=False,
    )
    #: Rises whenever the warriors change, so that a form drawn earlier can be refused.
    version = models.PositiveIntegerField(default=0, editable=False)
    #: The sum over the troops, for the size limit and for finding opponents. It is 0 while
    #: everyone is wounded.
    size = BoundedField(_("warriors"), most=war.MAX_WARRIORS, editable=False)

    objects = ArmyQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        verbose_name = _("army")
        verbose_name_plural = _("armies")
        constraints = [
            models.UniqueConstraint(name="armies_army_slot", fields=["commander", "slot"]),
            length_between("name", 1, MAX_NAME_LENGTH),
        ]
        indexes = [models.Index(name="armies_army_size", fields=["size", "id"])]

    def __str__(self) -> str:
        return in_viewers_language(self.name, self.name_ru)

    def save(self, **kwargs: Any) -> None:
        self.name_key = fold(self.name)
        if "name" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "name_key"}
        super().save(**kwargs)

    def get_absolute_url(self) -> str:
        return reverse("armies:detail", args=[self.pk])

    def counts(self) -> dict[str, int]:
        return {troop.unit_type_id: troop.count for troop in self.troops.all()}

    def load(self, unit_types: UnitTypes) -> war.Army:
        """This army as the rules know it."""
        counts = {unit_types[key].unit: count for key, count in self.counts().items()}
        return war.Army.of(counts, self.melee_order)

    def store(self, value: war.Army) -> None:
        """Save what the rules made of this army; with not even wounded left, it is disbanded."""
        if not (value.troops or self.wounded.exists()):
            self.delete()
            return
        self.size = value.size
        self.melee_order = list(value.order)
        self.version += 1
        self.save()
        self.troops.all().delete()
        Troop.objects.bulk_create(
            Troop(army=self, unit_type_id=unit.key, count=count) for unit, count in value.troops
        )


@enforce_bounds
class Troop(models.Model):
    """The warriors of one type in one army."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="troops", db_index=False)
    unit_type = models.ForeignKey(
        UnitType, models.PROTECT, to_field="key", related_name="troops", verbose_name=_("unit type")
    )
    count = BoundedField(_("warriors"), least=1, most=war.MAX_WARRIORS)

    class Meta:
        verbose_name = _("troop")
        verbose_name_plural = _("troops")
        constraints = [
            models.UniqueConstraint(name="armies_troop_type", fields=["army", "unit_type"])
        ]

    def __str__(self) -> str:
        return f"{self.unit_type} × {self.count}"
