from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.admin.base import RecordAdmin
from heroes_lib.lockout.clients import IN_OWN_BROWSER
from heroes_lib.lockout.locks import address_lock, name_lock
from heroes_lib.text import isolate


@admin.register(AccessAttempt)
class FailedSignInAdmin(RecordAdmin):
    list_display = ("name", "ip_address", "failures_since_start", "attempt_time", "state")
    fields = (*list_display, "user_agent")
    search_fields = ("username", "ip_address")
    ordering = ("-attempt_time",)
    actions = ("forgive",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        since = timezone.now() - settings.AXES_COOLOFF_TIME
        return super().get_queryset(request).filter(attempt_time__gt=since)

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("axes.delete_accessattempt")

    @admin.action(
        description=_("Forget these failures and lift their locks"), permissions=["delete"]
    )
    def forgive(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        queryset.delete()
        self.message_user(request, _("The failures are forgotten."))

    @admin.display(description=_("name"), ordering="username")
    def name(self, attempt: Any) -> str:
        name = attempt.username or "—"
        if name.endswith(IN_OWN_BROWSER):
            own = _("%(name)s, in their own browser")
            return own % {"name": isolate(name.removesuffix(IN_OWN_BROWSER))}
        return isolate(name)

    @admin.display(description=_("lock"))
    def state(self, attempt: Any) -> str:
        if lock := address_lock(attempt.ip_address):
            return _("The whole address, until %(time)s UTC") % {"time": f"{lock.until:%H:%M}"}
        if lock := name_lock(attempt.username, attempt.ip_address):
            return _("This name, until %(time)s UTC") % {"time": f"{lock.until:%H:%M}"}
        return "—"
