"""Error pages. Django finds the templates for 400, 403, an expired form and 404 by name."""

import errno
import math
import sys
from collections.abc import Callable

from django.contrib import messages
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseServerError
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from accounts.views.access import UnclaimedError
from armies.models import Army, Commander
from heroes_lib.throttle import TooManyRequestsError
from heroes_lib.workers import WorkersBusyError

_OUTAGE_RETRY_SECONDS = 10


class RefusalMiddleware:
    """Gives a page of its own to the refusals that any view may raise."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, TooManyRequestsError):
            return _come_back_later(request, error.retry_after)
        if isinstance(error, WorkersBusyError):
            return _come_back_later(request, 5, busy=True)
        if isinstance(error, UnclaimedError):
            words = _("That was begun before you signed in. If it is yours, take it along first.")
            messages.info(request, words)
            return redirect("accounts:account")
        if isinstance(error, Army.DoesNotExist):
            return render(request, "armies/gone.html", status=404)
        if isinstance(error, Commander.DoesNotExist):
            # The account was deleted while this request waited for its lock.
            return render(request, "404.html", status=404)
        return None


def server_error(request: HttpRequest) -> HttpResponse:
    """Runs no context processor, as the database that they read may be what has failed."""
    context = {"request": request, "csrf_token": get_token(request)}
    if not _is_outage(sys.exception()):
        return HttpResponseServerError(render_to_string("500.html", context))
    page = render_to_string("503.html", context | {"again": _page_to_try_again(request)})
    return HttpResponse(page, status=503, headers={"Retry-After": _OUTAGE_RETRY_SECONDS})


def _is_outage(error: BaseException | None) -> bool:
    """The database is away or locked, or the disk is full."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, OperationalError | InterfaceError)


def _page_to_try_again(request: HttpRequest) -> str:
    """The page that failed, or the one whose form did."""
    page = request.get_full_path() if request.method == "GET" else request.headers.get("Referer")
    return page if page and url_has_allowed_host_and_scheme(page, request.get_host()) else ""


def _come_back_later(request: HttpRequest, seconds: int, *, busy: bool = False) -> HttpResponse:
    """The page holds what was sent, but for passwords, and its button sends that again."""
    sent = request.POST if request.method == "POST" else request.GET
    fields = [
        (name, value)
        for name, values in sent.lists()
        for value in values
        if "password" not in name and name != "csrfmiddlewaretoken"
    ]
    context = {"minutes": math.ceil(seconds / 60), "busy": busy, "fields": fields}
    response = render(request, "429.html", context, status=429)
    response["Retry-After"] = seconds
    return response
