"""Reads of armies that are more than a queryset method."""

from django.db.models import Q
from django.utils import timezone

from armies.models import Army, Commander, LedgerEntry
from armies.models.army import ArmyQuerySet
from armies.models.ladder import ladder_words
from heroes_lib.moments import midnight_before
from heroes_lib.text import fold

MAX_SEARCHED_LENGTH = 60
_MANY_MATCHES = 500


def search_armies(armies: ArmyQuerySet, text: str) -> ArmyQuerySet:
    """Those whose name, or whose commander's, holds the text in the viewer's language."""
    key = fold(text)
    computers = Army.objects.of_computers().values_list("pk", "commander__username", "name")
    translated = [pk for pk, *names in computers if key in fold(" ".join(map(ladder_words, names)))]
    commanders = Commander.objects.filter(username_key__contains=key)
    holds = Q(name_key__contains=key) | Q(commander__in=commanders) | Q(pk__in=translated)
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
