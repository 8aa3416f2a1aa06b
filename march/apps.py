from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MarchConfig(AppConfig):
    name = "march"
    verbose_name = _("The March")
