"""Nothing runs on a timer, so commanders are brought up to date before a page shows them."""

from datetime import timedelta

from django.utils import timezone

from armies.models import Commander
from armies.services.wounded import return_wounded
from heroes_lib.database import if_writable

#: Absence is counted in days, so most pages need write nothing.
_BETWEEN_NOTES = timedelta(days=1)


def catch_up(*shown: Commander, visitor: Commander | None = None) -> bool:
    """Returns the wounded who are due, and notes the visit. True if any army may have changed.

    With nothing due it makes no query, and on a full disk it does nothing.
    """
    now, everyone = timezone.now(), [*shown, visitor] if visitor else shown
    if visitor and now - visitor.last_seen_at >= _BETWEEN_NOTES:
        with if_writable():
            Commander.objects.filter(pk=visitor.pk).update(last_seen_at=now)
            visitor.last_seen_at = now
    if due := [each for each in everyone if each.has_wounded_due(now)]:
        with if_writable():
            return_wounded(*due)
    return bool(due)
