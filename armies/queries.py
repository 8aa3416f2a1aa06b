"""Reads of armies that are more than a queryset method."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone

from armies.models import Army, Commander, LedgerEntry, UnitType
from armies.models.army import ArmyQuerySet
from heroes_lib.moments import midnight_before
from heroes_lib.text import fold

MAX_SEARCHED_LENGTH = 60
_MANY_MATCHES = 500
_STATS = ("min_damage", "max_damage", "hp", "armor", "ranged", "price", "specialities")
_NEWS_LASTS = timedelta(days=7)


def search_armies(armies: ArmyQuerySet, text: str) -> ArmyQuerySet:
    """Those whose name, or whose commander's, holds the text. A whole name finds one commander."""
    key = fold(text)
    if named := Commander.objects.filter(username_key=key).values_list("pk", flat=True).first():
        return armies.filter(commander=named)
    commanders = Commander.objects.filter(username_key__contains=key)
    holds = Q(name_key__contains=key) | Q(commander__in=commanders)
    # No index finds a part of a name. A rare one is looked for once, not by each query of a page.
    found = list(Army.objects.filter(holds).values_list("pk", flat=True)[:_MANY_MATCHES])
    return armies.filter(holds if len(found) == _MANY_MATCHES else Q(pk__in=found))


def last_purchase(commander: Commander) -> int:
    """A recruiting form names the purchase that it follows, so that it can't be used twice."""
    purchases = commander.ledger.filter(reason=LedgerEntry.Reason.RECRUITS)
    return purchases.values_list("pk", flat=True).first() or 0


def paid_wins_today(commander: Commander | int) -> int:
    """Cards and the March share one daily limit."""
    return LedgerEntry.objects.filter(
        commander=commander,
        reason__in=(LedgerEntry.Reason.CARDS, LedgerEntry.Reason.MARCH),
        created_at__gte=midnight_before(timezone.now()),
    ).count()


class StatChange(NamedTuple):
    unit_type: UnitType
    field: str
    old: Any
    new: Any
    when: datetime


def stat_changes() -> list[StatChange]:
    """How the unit types differ from a week ago or, for a newer one, from its first version."""
    since, history = timezone.now() - _NEWS_LASTS, UnitType.history
    recent = history.filter(history_type="~", history_date__gt=since).order_by("history_date")
    if not (changed_at := dict(recent.values_list("id", "history_date"))):
        return []
    changes = []
    for unit_type in UnitType.objects.filter(pk__in=changed_at):
        versions = history.filter(id=unit_type.pk)
        old = versions.filter(history_date__lte=since).first() or versions.last()
        changes += [
            StatChange(unit_type, field, before, now, changed_at[unit_type.pk])
            for field in _STATS
            if (before := getattr(old, field)) != (now := getattr(unit_type, field))
        ]
    return changes
