from axes.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class LockoutConfig(AppConfig):
    """django-axes, under a name that says what it is."""

    verbose_name = _("Sign-in lockouts")
