import sys
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from simple_history.models import HistoricalRecords

from armies.models.languages import in_viewers_language
from heroes_lib.limits import BoundedField, enforce_bounds, length_between
from heroes_lib.lookalikes import look_alike
from heroes_lib.refusals import StaleFormError
from heroes_lib.text import validate_visible
from rules.war import Speciality, Unit
from rules.war.units import MAX_ARMOR, MAX_DAMAGE, MAX_HP

#: Keeps forms readable and the work of forecasts and the balance lab bounded.
MAX_UNIT_TYPES = 20
MAX_PRICE = 100_000

#: The unit table, in its order, by key.
UnitTypes = Mapping[str, "UnitType"]


class UnitTypeManager(models.Manager["UnitType"]):
    def by_key(self) -> UnitTypes:
        return {unit_type.key: unit_type for unit_type in self.all()}


@enforce_bounds
class UnitType(models.Model):
    key = models.CharField(
        _("key"),
        max_length=20,
        unique=True,
        validators=[
            RegexValidator(
                r"\A[a-z][a-z0-9_]*\Z", _("Use small Latin letters, digits and _, a letter first.")
            )
        ],
        help_text=_("Names the type in commands and addresses. It can't be changed later."),
    )
    name_en = models.CharField(_("name in English"), max_length=30, validators=[validate_visible])
    name_ru = models.CharField(
        _("name in Russian"), max_length=30, blank=True, validators=[validate_visible]
    )
    min_damage = BoundedField(_("least damage"), most=MAX_DAMAGE)
    max_damage = BoundedField(_("most damage"), most=MAX_DAMAGE)
    hp = BoundedField(_("hit points"), least=1, most=MAX_HP)
    armor = BoundedField(_("armor"), most=MAX_ARMOR, default=0)
    ranged = models.BooleanField(
        _("ranged"), default=False, help_text=_("Shoots in the volley and stays out of clashes.")
    )
    price = BoundedField(_("price in gold"), least=1, most=MAX_PRICE, default=15)
    #: {enemy's key: {"damage": percent, "armor": percent}}. They are kept in this row so that one
    #: history, and one revert, covers everything about the type.
    specialities = models.JSONField(_("specialities"), default=dict, blank=True)

    history = HistoricalRecords()
    objects = UnitTypeManager()

    class Meta:
        ordering = ["id"]
        verbose_name = _("unit type")
        verbose_name_plural = _("unit types")
        constraints = [
            models.CheckConstraint(
                name="armies_unittype_damage_range",
                condition=models.Q(max_damage__gte=models.F("min_damage")),
            ),
            length_between("key", 1, 20),
            length_between("name_en", 1, 30),
            length_between("name_ru", 0, 30),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return in_viewers_language(self.name_en, self.name_ru)

    @cached_property
    def unit(self) -> Unit:
        """This type as the rules know it."""
        specialities = tuple(
            Speciality(key, bonus["damage"], bonus["armor"])
            for key, bonus in sorted(self.specialities.items())
        )
        return Unit(
            self.key,
            self.min_damage,
            self.max_damage,
            self.hp,
            self.armor,
            self.ranged,
            specialities,
            position=self.pk or sys.maxsize,  # A type not yet saved will come last.
        )

    def clean(self) -> None:
        errors: dict[str, Any] = {}
        if None not in (self.min_damage, self.max_damage) and self.max_damage < self.min_damage:
            errors["max_damage"] = _("The most damage can't be below the least.")
        if self.pk is None and UnitType.objects.count() >= MAX_UNIT_TYPES:
            errors["key"] = _("The limit of %(limit)s unit types is reached.") % {
                "limit": MAX_UNIT_TYPES
            }
        # Across languages, as an English name stands in for a missing Russian one.
        names = UnitType.objects.values_list("name_en", "name_ru")
        taken = [name for pair in names.exclude(pk=self.pk) for name in pair if name]
        stored = names.filter(pk=self.pk).first() or ()
        for field in ("name_en", "name_ru"):
            name = getattr(self, field)
            if name not in stored and any(look_alike(name, each) for each in taken):
                errors[field] = _("Another unit type has this name.")
        if errors:
            raise ValidationError(errors)


class UnitPictureManager(models.Manager["UnitPicture"]):
    def digests(self) -> dict[str, str]:
        """By the key of the unit type."""
        return dict(self.values_list("unit_type__key", "digest"))


class UnitPicture(models.Model):
    """Kept in the database, so that every backup holds it and every server process has it."""

    unit_type = models.OneToOneField(UnitType, models.CASCADE, related_name="picture")
    png = models.BinaryField()
    #: Of the PNG. It is the picture's address, so browsers may keep it for ever.
    digest = models.CharField(max_length=64)

    objects = UnitPictureManager()

    class Meta:
        verbose_name = _("picture")
        verbose_name_plural = _("pictures")

    def __str__(self) -> str:
        return str(self.unit_type)


#: Numbers of warriors by the key of their type.
Counts = Mapping[str, int]


def by_unit(counts: Counts, unit_types: UnitTypes) -> dict[Unit, int]:
    if any(count and key not in unit_types for key, count in counts.items()):
        raise StaleFormError
    return {unit_types[key].unit: count for key, count in counts.items() if count}


def prices_of(unit_types: UnitTypes) -> dict[Unit, int]:
    return {each.unit: each.price for each in unit_types.values()}
