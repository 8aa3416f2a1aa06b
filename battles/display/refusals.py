"""Why an attack isn't allowed, in words."""

from django.utils.html import format_html
from django.utils.translation import gettext as _

from heroes_lib.moments import moment
from rules.war.shields import Reason, Refusal


def explain_refusal(refusal: Refusal | None) -> str:
    if refusal is None:
        return ""
    sentence = {
        Reason.OWN_ARMY: _("You can't attack your own army."),
        Reason.COMPUTER_ATTACKER: _("A computer commander never attacks."),
        Reason.BATTLES_OFF: _("Battles are switched off on this site for now."),
        Reason.SHIELD: _("Shielded after losses in defence until {time}."),
    }[refusal.reason]
    return format_html(sentence, time=refusal.until and moment(refusal.until))
