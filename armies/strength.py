"""Keeps each army's stored strength in step with the unit stats."""

from django.db import transaction
from django.db.models import Case, F, OuterRef, Subquery, Sum, When

from armies.models import Army, Commander, Troop, UnitType

_COMMANDERS_AT_A_TIME = 500


def refresh_strengths() -> None:
    """Works in short transactions, so that players never wait long for it."""
    unit_strength = Case(
        *(When(unit_type=each.key, then=each.unit.strength) for each in UnitType.objects.all()),
        default=0,
    )
    troops = Troop.objects.filter(army=OuterRef("pk")).values("army")
    strength = Subquery(troops.annotate(total=Sum(F("count") * unit_strength)).values("total"))
    everyone = Commander.objects.order_by("pk").values_list("pk", flat=True)
    last_id = 0
    while True:
        with transaction.atomic():
            locked = everyone.select_for_update(no_key=True).filter(pk__gt=last_id)
            if not (ids := list(locked[:_COMMANDERS_AT_A_TIME])):
                return
            Army.objects.filter(commander__in=ids).update(strength=strength)
        last_id = ids[-1]
