"""The wounded come and go."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from armies.models import Army, Commander, UnitType, Wounded
from rules.war import MAX_WARRIORS, Unit

_WAIT_FOR_ROOM = timedelta(hours=1)


def admit_wounded(army: Army, wounded: Mapping[Unit, int], returns_at: datetime) -> None:
    """The caller holds the commander's lock."""
    Wounded.objects.bulk_create(
        Wounded(
            commander=army.commander,
            army=army,
            unit_type_id=unit.key,
            count=count,
            returns_at=returns_at,
        )
        for unit, count in wounded.items()
    )
    _note_next_return(army.commander)


def return_wounded(*commanders: Commander) -> None:
    """Sends those who are due back to their armies."""
    now = timezone.now()
    due = {each.pk for each in commanders if each.has_wounded_due(now)}
    for commander_id in due:
        with transaction.atomic():
            for commander in Commander.objects.lock(commander_id).values():
                for army in commander.armies.filter(wounded__returns_at__lte=now).distinct():
                    _rejoin(army, now)
                _note_next_return(commander)


def _rejoin(army: Army, now: datetime) -> None:
    """Those for whom a full army has no room wait."""
    unit_types = UnitType.objects.by_key()
    warriors = army.load(unit_types)
    for wounded in army.wounded.filter(returns_at__lte=now):
        joining = min(wounded.count, MAX_WARRIORS - warriors.size)
        warriors = warriors.plus({unit_types[wounded.unit_type_id].unit: joining})
        wounded.count, wounded.returns_at = wounded.count - joining, now + _WAIT_FOR_ROOM
        if wounded.count:
            wounded.save()
        else:
            wounded.delete()
    if warriors.size > army.size:
        army.store(warriors)


def _note_next_return(commander: Commander) -> None:
    commander.wounded_due_at = commander.wounded.values_list("returns_at", flat=True).first()
    commander.save(update_fields=["wounded_due_at"])
