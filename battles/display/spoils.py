"""Why a battle paid or counted less than usual, in words."""

from django.utils.translation import gettext as _

from battles.models import Battle
from rules.war.loot import Cut
from rules.war.stakes import FULL_STAKES


def explain_cut(cut: str | None, stakes: int | None) -> str:
    if not cut:
        return ""
    return {
        Cut.SWITCHED_OFF: _("this loot is switched off"),
        Cut.PAID_TODAY: _("this commander has paid already that day"),
        Cut.DAILY_CAP: _("cut by the ladder's daily limit"),
        Cut.LOW_STAKES: _explain_stakes(stakes or 0),
        Cut.WOUNDED: _("no more than the price of those who die for good"),
        Cut.TOO_FEW: _("too few enemies fall to pay for"),
    }[Cut(cut)]


def explain_rating(battle: Battle) -> str:
    if battle.against_computer:
        return _("only players count")
    if battle.rating_change is None and battle.stakes != 0:
        return _("a repeat of a recent result")
    return "" if battle.stakes in (None, FULL_STAKES) else _explain_stakes(battle.stakes or 0)


def _explain_stakes(stakes: int) -> str:
    if not stakes:
        return _("too little at stake to count")
    return _("at stakes of %(percent)s") % {"percent": f"{stakes}%"}
