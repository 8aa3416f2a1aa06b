"""Who is trying a password: under what name, from where, and in which browser."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

from heroes_lib.addresses import network_of, plain_address
from heroes_lib.text import fold

#: No folded name has capitals, so none ends in this.
IN_OWN_BROWSER = " OWN"
_LONGEST_KEPT = 100
#: Enough for a computer in a classroom.
_NAMES_PER_BROWSER = 40


def name_key(name: str) -> str:
    """Failed sign-ins count against one account however its name is spelled."""
    return fold(name[:_LONGEST_KEPT])[:_LONGEST_KEPT]


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The owner's own browser has a count of its own, which a classmate's guesses don't raise."""
    name = name_key((credentials or {}).get("username") or request.POST.get("username", ""))
    return name + IN_OWN_BROWSER if _is_owners_browser(request, name) else name


def address_of(request: HttpRequest) -> str | None:
    """The first address of the client's network, as django-axes can store no other kind."""
    network = network_of(request.META.get("REMOTE_ADDR", ""))
    return plain_address(network.partition("/")[0]) or None


def remember_browser(request: HttpRequest, response: HttpResponseBase, name: str) -> None:
    """Notes in a cookie, which nobody can read or forge, that the name's owner has been here."""
    marks = dict.fromkeys([_mark(name), *_marks(request)])
    response.set_cookie(
        _cookie_name(),
        ".".join(list(marks)[:_NAMES_PER_BROWSER]),
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _is_owners_browser(request: HttpRequest, name: str) -> bool:
    signed_in = request.user.is_authenticated and name_key(request.user.get_username()) == name
    return signed_in or _mark(name) in _marks(request)


def _mark(name: str) -> str:
    return salted_hmac("known browser", name_key(name), algorithm="sha256").hexdigest()[:16]


def _marks(request: HttpRequest) -> list[str]:
    return [mark for mark in request.COOKIES.get(_cookie_name(), "").split(".") if mark.isalnum()]


def _cookie_name() -> str:
    return f"{settings.COOKIE_PREFIX}known_names"
