"""Fits django-axes, which locks out those who guess passwords, to this site."""

from typing import Any

from axes.apps import AppConfig
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from heroes_lib.text import fold

_LONGEST_KEPT = 100


def attempted_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Failed sign-ins count against one account however its name is spelled."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return fold(name[:_LONGEST_KEPT])[:_LONGEST_KEPT]


class LockoutConfig(AppConfig):
    """django-axes, under a name that says what it is and with only the list that is in use."""

    verbose_name = _("Sign-in lockouts")

    def ready(self) -> None:
        from axes.models import AccessFailureLog, AccessLog
        from django.contrib import admin

        super().ready()  # type: ignore[no-untyped-call]
        admin.site.unregister([AccessFailureLog, AccessLog])
