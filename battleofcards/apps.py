from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class BattleOfCardsConfig(AppConfig):
    name = "battleofcards"
    verbose_name = _("Battle of Cards")

    def ready(self) -> None:
        from battleofcards import signals  # noqa: F401
