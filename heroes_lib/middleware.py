"""Keeps a page from hanging, and Back from leading to a dead end or to a private page."""

from collections.abc import Callable
from contextlib import nullcontext
from http import HTTPStatus
from pathlib import PurePosixPath

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from heroes_lib.database import impatiently

View = Callable[[HttpRequest], HttpResponse]


def pages_wait_briefly(get_response: View) -> View:
    """Some pages write in passing. While SQLite is locked, they must not hold every thread."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with impatiently() if request.method in ("GET", "HEAD") else nullcontext():
            return get_response(request)

    return middleware


def no_stored_private_pages(get_response: View) -> View:
    """Or Back would show them after signing out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_undecided = request.session.accessed and "Cache-Control" not in response
        if is_undecided and SESSION_KEY in request.session:
            add_never_cache_headers(response)
        return response

    return middleware


def button_addresses_lead_back(get_response: View) -> View:
    """Signing in or switching language can send a browser to an address that only takes a POST."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED or request.method != "GET":
            return response
        messages.info(
            request, _("Nothing was done yet. Press the button again if you still want to.")
        )
        above = (f"{parent}/" for parent in PurePosixPath(request.path).parents[:-1])
        return redirect(next(filter(is_valid_path, above), "/"))

    return middleware
