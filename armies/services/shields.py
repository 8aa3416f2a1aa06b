from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from armies.models import Commander


@transaction.atomic
def keep_newcomer_shields(length: timedelta) -> None:
    """Writes down the ends of the running shields of this length, before the setting changes."""
    end = F("newcomer_since") + length
    shielded = Commander.objects.filter(newcomer_since__gt=timezone.now() - length)
    unwritten = shielded.exclude(newcomer_until__gte=end)
    Commander.objects.lock(*unwritten.values_list("pk", flat=True))
    unwritten.update(newcomer_until=end)
