from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.utils.translation import gettext_lazy as _


class BattleOfCardsConfig(AppConfig):
    name = "battleofcards"
    verbose_name = _("Battle of Cards")

    def ready(self) -> None:
        from battleofcards.ownership import claim_games

        user_logged_in.connect(claim_games)
