from datetime import timedelta

from django.utils import timezone

from armies.models import Commander
from armies.services.infirmary import return_wounded

#: Absence is counted in days, so most pages need write nothing.
_BETWEEN_NOTES = timedelta(days=1)


def note_visit(commander: Commander) -> None:
    """Brings a commander up to date before they are shown anything."""
    now = timezone.now()
    if now - commander.last_seen_at >= _BETWEEN_NOTES:
        Commander.objects.filter(pk=commander.pk).update(last_seen_at=now)
        commander.last_seen_at = now
    return_wounded(commander)
