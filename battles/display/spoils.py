"""Why a battle paid or counted less than usual, in words."""

from django.utils.translation import gettext as _

from battles.models import UNCOUNTED_WORDS, Battle
from rules.war.rewards import Uncounted


def explain_spoils(battle: Battle) -> str:
    if battle.uncounted:
        return str(UNCOUNTED_WORDS[Uncounted(battle.uncounted)])
    if battle.stakes is None or battle.stakes == 100:
        return ""
    return _("at stakes of %(percent)s") % {"percent": f"{battle.stakes}%"}
