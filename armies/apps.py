from django.apps import AppConfig
from django.urls import register_converter
from django.utils.translation import gettext_lazy as _

from armies.toolkit.converters import DayConverter, IdConverter, TokenConverter


class ArmiesConfig(AppConfig):
    name = "armies"
    verbose_name = _("Armies")

    def ready(self) -> None:
        from armies import signals  # noqa: F401

        register_converter(DayConverter, "day")
        register_converter(IdConverter, "id")
        register_converter(TokenConverter, "token")
