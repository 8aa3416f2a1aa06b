from typing import Any

from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from armies.services.catching_up import catch_up
from armies.views.access import commander_of


class VisitMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """Not before a POST: warriors who returned just then would make its form stale."""
        if request.method == "GET":
            catch_up(visitor=commander_of(request))
