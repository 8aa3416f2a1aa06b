"""Changes to a commander's armies. Each locks the commander, loads, asks the rules and saves."""

from collections.abc import Collection, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import (
    MAX_ARMIES,
    Army,
    Commander,
    Counts,
    GameSettings,
    UnitType,
    Wounded,
    by_unit,
)
from armies.models.army import ARMY_IS_GONE
from heroes_lib.refusals import RefusedError, StaleFormError
from rules import war
from rules.war.grounds import Ground


def found_army(commander: Commander, name: str, value: war.Army, ground: str = "") -> Army:
    """The caller holds the commander's lock. With no name, the army gets a numbered one."""
    taken = set(commander.armies.values_list("slot", flat=True))
    slot = next((slot for slot in range(1, MAX_ARMIES + 1) if slot not in taken), None)
    if slot is None:
        raise RefusedError(
            _("A commander can have at most %(limit)s armies. Merge some first.")
            % {"limit": MAX_ARMIES}
        )
    name = name or _("Army %(number)s") % {"number": slot}
    army = Army(commander=commander, slot=slot, name=name, ground=ground)
    army.store(value)
    return army


@transaction.atomic
def rename(commander: Commander, army_id: int, name: str) -> None:
    army = Commander.objects.lock_one(commander).armies.get(pk=army_id)
    army.name = name
    army.save()


@transaction.atomic
def set_melee_order(commander: Commander, army_id: int, order: Sequence[str]) -> None:
    army = Commander.objects.lock_one(commander).armies.get(pk=army_id)
    army.melee_order = list(army.load(UnitType.objects.by_key()).reordered(order).order)
    army.save()


@transaction.atomic
def station(commander: Commander, army_id: int, ground: Ground | None) -> None:
    army = Commander.objects.lock_one(commander).armies.get(pk=army_id)
    if ground and ground not in GameSettings.load().stationing.grounds:
        raise RefusedError(_("That ground is closed on this site for now."))
    army.ground = ground or ""
    army.save()


@transaction.atomic
def split(
    commander: Commander, army_id: int, version: int, leaving: Counts, name: str = ""
) -> Army:
    """Returns the new army, which stands on the same ground."""
    army = _unchanged_army(commander, army_id, version)
    unit_types = UnitType.objects.by_key()
    staying, new = army.load(unit_types).split(by_unit(leaving, unit_types))
    army.store(staying)
    return found_army(army.commander, name, new, army.ground)


@transaction.atomic
def merge(commander: Commander, into_id: int, joining_ids: Collection[int]) -> Army:
    wanted = {into_id, *joining_ids}
    if len(wanted) < 2:
        raise RefusedError(_("Choose at least one other army to join it."), field="armies")
    armies = Commander.objects.lock_one(commander).armies.prefetch_related("troops").in_bulk(wanted)
    if len(armies) < len(wanted):
        raise RefusedError(str(ARMY_IS_GONE), field="armies")
    unit_types = UnitType.objects.by_key()
    into = armies.pop(into_id)
    into.store(into.load(unit_types).merge(*(army.load(unit_types) for army in armies.values())))
    Wounded.objects.filter(army__in=armies).update(army=into)
    Army.objects.filter(pk__in=armies).delete()
    return into


@transaction.atomic
def dismiss(commander: Commander, army_id: int, version: int, leaving: Counts) -> bool:
    """Returns whether anyone is left in the army."""
    army = _unchanged_army(commander, army_id, version)
    if not any(leaving.values()):
        raise RefusedError(_("Enter how many warriors to dismiss."))
    unit_types = UnitType.objects.by_key()
    staying = army.load(unit_types).minus(by_unit(leaving, unit_types))
    army.store(staying)
    return bool(staying.troops)


def _unchanged_army(commander: Commander, army_id: int, version: int) -> Army:
    army = Commander.objects.lock_one(commander).armies.get(pk=army_id)
    if army.version != version:
        raise StaleFormError
    return army
