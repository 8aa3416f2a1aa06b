"""Two locks, both checked before the costly hash: on a name at an address, and on an address.

A school has one address. So its lock counts only the failures that no right password has followed,
and neither lock shuts out a browser in which the name's owner has signed in before.
"""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from heroes_lib.lockout.clients import IN_OWN_BROWSER, address_of, attempted_name, name_key


class Lock(NamedTuple):
    until: datetime
    on_whole_address: bool


def lock_on(request: HttpRequest, credentials: dict[str, Any] | None) -> Lock | None:
    """The one that ends last, if any holds."""
    name, address = attempted_name(request, credentials), address_of(request)
    locks = [name_lock(name, address)]
    if not name.endswith(IN_OWN_BROWSER):
        locks.append(address_lock(address))
    return max(filter(None, locks), default=None)


def name_lock(name: str | None, address: str | None) -> Lock | None:
    failures = AccessAttempt.objects.filter(username=name, ip_address=address)
    until = _too_many_until(failures, settings.AXES_FAILURE_LIMIT, settings.AXES_COOLOFF_TIME)
    return Lock(until, on_whole_address=False) if until else None


def address_lock(address: str | None) -> Lock | None:
    limit, seconds = settings.RATE_LIMITS["password"]
    # django-axes forgets a failure after its own period.
    period = min(timedelta(seconds=seconds), settings.AXES_COOLOFF_TIME)
    until = _too_many_until(AccessAttempt.objects.filter(ip_address=address), limit, period)
    return Lock(until, on_whole_address=True) if until else None


def forget_failures(name: str, **where: Any) -> None:
    key = name_key(name)
    AccessAttempt.objects.filter(username__in=[key, key + IN_OWN_BROWSER], **where).delete()


def _too_many_until(
    rows: QuerySet[AccessAttempt], limit: int, period: timedelta
) -> datetime | None:
    recent = rows.filter(attempt_time__gt=timezone.now() - period).order_by("-attempt_time")
    for latest, failures in recent.values_list("attempt_time", "failures_since_start")[:limit]:
        if (limit := limit - failures) <= 0:
            return latest + period
    return None


class Handler(AxesDatabaseHandler):
    def is_locked(self, request: HttpRequest, credentials: dict[str, Any] | None = None) -> bool:
        return lock_on(request, credentials) is not None

    def user_logged_in(self, sender: Any, request: Any, user: Any, **kwargs: Any) -> None:
        forget_failures(user.get_username(), ip_address=address_of(request))

    def user_login_failed(
        self, sender: Any, credentials: dict[str, Any], request: Any = None, **kwargs: Any
    ) -> None:
        """A refused attempt writes nothing, so a flood of them keeps no writer waiting."""
        if request is not None and request.axes_locked_out:
            request.axes_credentials = credentials
        else:
            super().user_login_failed(sender, credentials, request, **kwargs)
