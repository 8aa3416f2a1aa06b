from django.db import transaction

from armies.models import Commander
from battles.models import Battle


@transaction.atomic
def mark_read(commander: Commander, battle: Battle | None = None) -> int:
    """Marks one report, or all. Returns how many are still unread."""
    commander = Commander.objects.lock_one(commander)
    unread = Battle.objects.unread_by(commander)
    reading = unread.filter(pk=battle.pk) if battle else unread
    reading.lock()
    reading.update(unread=False)
    commander.unread_reports = unread.count()
    commander.save(update_fields=["unread_reports"])
    return commander.unread_reports
