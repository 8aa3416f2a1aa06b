"""Rate limits, counted in the database so that all server processes share them."""

import math
from contextlib import nullcontext
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone

from heroes_lib.addresses import network_of
from heroes_lib.database import if_writable
from heroes_lib.models import RateWindow

#: These store nothing, so they go on uncounted while the disk is full.
_READING = frozenset({"export", "forecast", "search"})


class TooManyRequestsError(Exception):
    def __init__(self, retry_after: int) -> None:
        super().__init__(retry_after)
        self.retry_after = retry_after


def throttle(request: HttpRequest, action: str) -> None:
    """Counts the request against its account, or a guest's against their address."""
    address = network_of(request.META.get("REMOTE_ADDR", ""))
    with if_writable() if action in _READING else nullcontext():
        _count(action, f"#{request.user.pk}" if request.user.is_authenticated else address)


def _count(action: str, client: str) -> None:
    allowed, seconds = settings.RATE_LIMITS[action]
    now = timezone.now()
    ends_at = now + timedelta(seconds=seconds)
    with transaction.atomic():
        window, _ = RateWindow.objects.select_for_update().get_or_create(
            key=f"{action} {client}", defaults={"ends_at": ends_at}
        )
        if window.ends_at <= now:
            window.ends_at, window.requests = ends_at, 0
        if window.requests >= allowed:
            raise TooManyRequestsError(math.ceil((window.ends_at - now).total_seconds()))
        window.requests += 1
        window.save()


def within_limit(request: HttpRequest, action: str) -> bool:
    """Like `throttle`, for a part of a page that can be left out."""
    try:
        throttle(request, action)
    except TooManyRequestsError:
        return False
    return True
