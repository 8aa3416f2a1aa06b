from django.db import models
from django.utils.translation import gettext_lazy as _

from armies.models.army import Army
from armies.models.commander import Commander
from armies.models.unit_type import UnitType
from heroes_lib.limits import BoundedField, enforce_bounds
from rules.war import MAX_WARRIORS


@enforce_bounds
class Wounded(models.Model):
    """Warriors of one type who fell in one defence, and return together."""

    commander = models.ForeignKey(Commander, models.CASCADE, related_name="wounded")
    army = models.ForeignKey(Army, models.CASCADE, related_name="wounded")
    unit_type = models.ForeignKey(UnitType, models.PROTECT, to_field="key", related_name="+")
    count = BoundedField(least=1, most=MAX_WARRIORS)
    returns_at = models.DateTimeField()

    class Meta:
        ordering = ["returns_at", "id"]
        verbose_name = verbose_name_plural = _("wounded")

    def __str__(self) -> str:
        return f"{self.unit_type} × {self.count}"
