"""Keeps each army's stored strength in step with the unit stats."""

import time

from django.db import transaction
from django.db.models import Case, F, OuterRef, Subquery, Sum, When

from armies.models import Army, Commander, Troop, UnitType

_COMMANDERS_AT_A_TIME = 250
#: SQLite keeps no queue of writers, so a waiting player gets a turn only in a gap.
_SECONDS_BETWEEN_BATCHES = 0.02


def refresh_strengths() -> None:
    """Rewrites the armies whose strength has changed, a few at a time."""
    unit_strength = Case(
        *(When(unit_type=each.key, then=each.unit.strength) for each in UnitType.objects.all()),
        default=0,
    )
    troops = Troop.objects.filter(army=OuterRef("pk")).values("army")
    strength = Subquery(troops.annotate(total=Sum(F("count") * unit_strength)).values("total"))
    outdated = Army.objects.exclude(strength=strength)
    owners = sorted(set(outdated.values_list("commander", flat=True)))
    for first in range(0, len(owners), _COMMANDERS_AT_A_TIME):
        batch = owners[first : first + _COMMANDERS_AT_A_TIME]
        with transaction.atomic():
            Commander.objects.lock(*batch)
            outdated.filter(commander__in=batch).update(strength=strength)
        time.sleep(_SECONDS_BETWEEN_BATCHES)
