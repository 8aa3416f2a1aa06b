"""The wounded come and go. Nothing runs on a timer: they return when somebody looks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from armies.models import MAX_ARMIES, Army, Commander, UnitType, Wounded, by_unit
from armies.services.armies import found_army
from rules import war
from rules.war.infirmary import Wave, roused


def admit_wounded(army: Army, waves: Sequence[Wave]) -> None:
    """The caller holds the commander's lock. The army may have been disbanded just now."""
    Wounded.objects.bulk_create(
        Wounded(
            commander=army.commander,
            army_id=army.pk,
            unit_type_id=unit.key,
            count=count,
            returns_at=wave.returns_at,
        )
        for wave in waves
        for unit, count in wave.warriors.items()
    )
    _note_next_return(army.commander)


def return_wounded(*commanders: Commander) -> bool:
    """Sends those who are due back to their armies. Returns whether any were due."""
    now = timezone.now()
    due = {each.pk for each in commanders if each.wounded_due_at and each.wounded_due_at <= now}
    for commander_id in due:
        with transaction.atomic():
            for commander in Commander.objects.lock(commander_id).values():
                for party in _parties(list(commander.wounded.filter(returns_at__lte=now))):
                    _rejoin(commander, party)
                _note_next_return(commander)
    return bool(due)


def rouse_wounded(commander: Commander, militia_size: int) -> Counter[str]:
    """Takes out those who join a militia. The caller holds the commander's lock."""
    wounded, joining = list(commander.wounded.all()), Counter[str]()
    counts = roused([each.count for each in wounded], militia_size)
    for each, count in zip(wounded, counts, strict=True):
        joining[each.unit_type_id] += count
        each.count -= count
        if not each.count:
            each.delete()
        elif count:
            each.save()
    _note_next_return(commander)
    return joining


def _parties(wounded: Sequence[Wounded]) -> Iterable[list[Wounded]]:
    """Those of one army go together, unless together they might fit in no army."""
    if sum(each.count for each in wounded) > war.MAX_WARRIORS:
        return [[each] for each in wounded]
    by_army = defaultdict(list)
    for each in wounded:
        by_army[each.army_id].append(each)
    return by_army.values()


def _rejoin(commander: Commander, party: Sequence[Wounded]) -> None:
    """Into their own army, or else a new one, or else any. With no room anywhere, they wait."""
    counts, unit_types = Counter[str](), UnitType.objects.by_key()
    for each in party:
        counts[each.unit_type_id] += each.count
    warriors = war.Army.of(by_unit(counts, unit_types))
    armies = commander.armies.in_bulk()
    roomy = [army for army in armies.values() if army.size + warriors.size <= war.MAX_WARRIORS]
    own = [army for army in roomy if army.pk == party[0].army_id]
    if not own and len(armies) < MAX_ARMIES:
        army = found_army(commander, _("Veterans"), warriors)
        commander.wounded.filter(army=party[0].army_id).update(army=army)
    elif roomy:
        army = (own or roomy)[0]
        army.store(army.load(unit_types).merge(warriors))
    else:
        return
    Wounded.objects.filter(pk__in=[each.pk for each in party]).delete()


def _note_next_return(commander: Commander) -> None:
    commander.wounded_due_at = commander.wounded.values_list("returns_at", flat=True).first()
    commander.save(update_fields=["wounded_due_at"])
