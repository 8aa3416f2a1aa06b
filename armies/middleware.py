from contextlib import suppress
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from armies.services.visits import note_visit
from armies.views.access import commander_of


class VisitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """Not before a POST: warriors who returned just then would make its form stale."""
        # A page opens on a full disk too.
        with suppress(OperationalError):
            if request.method == "GET" and (commander := commander_of(request)):
                note_visit(commander)
