"""Moving warriors between two armies of one commander."""

from collections.abc import Mapping

from django.db import transaction

from armies.models import Army, Commander, Counts, UnitType, by_unit
from armies.services.armies import merge
from heroes_lib.refusals import StaleFormError


@transaction.atomic
def move(
    commander: Commander,
    first_id: int,
    second_id: int,
    versions: Mapping[int, int],
    in_second: Counts,
) -> Army:
    """An army that is left with nobody merges into the other. Returns one that stands."""
    own = Commander.objects.lock_one(commander).armies
    first, second = own.get(pk=first_id), own.get(pk=second_id)
    if any(army.version != versions[army.pk] for army in (first, second)):
        raise StaleFormError
    unit_types = UnitType.objects.by_key()
    firsts, seconds = first.load(unit_types).exchange(
        second.load(unit_types), by_unit(in_second, unit_types)
    )
    if not seconds.troops:
        return merge(commander, first_id, [second_id])
    if not firsts.troops:
        return merge(commander, second_id, [first_id])
    first.store(firsts)
    second.store(seconds)
    return first
