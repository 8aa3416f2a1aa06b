"""The health check: ok only if a player could use the site."""

import logging

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from heroes_lib.database import impatiently
from heroes_lib.models import RateWindow
from heroes_site import versions

logger = logging.getLogger(__name__)


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        if versions.why_too_new(applied := versions.applied()):
            return _answer("database is from a newer version", 503)
        if applied != versions.known():
            return _answer("database needs migrating", 503)
        # Only a write finds a full disk, a lock that is never released or a read-only replica.
        with impatiently():
            RateWindow.objects.update_or_create(key="healthz", defaults={"ends_at": timezone.now()})
    except DatabaseError:
        logger.exception("The health check could not use the database")
        return _answer("database unavailable", 503)
    return _answer("ok", 200)


def _answer(words: str, status: int) -> HttpResponse:
    return HttpResponse(f"{words}\n", content_type="text/plain", status=status)
