from axes.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LockoutConfig(AppConfig):
    """django-axes, under a name that says what it is and with only the list that is in use."""

    verbose_name = _("Sign-in lockouts")

    def ready(self) -> None:
        from axes.models import AccessFailureLog, AccessLog
        from django.contrib import admin

        super().ready()  # type: ignore[no-untyped-call]
        admin.site.unregister([AccessFailureLog, AccessLog])
