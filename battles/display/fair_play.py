"""Why an attack isn't allowed, in words."""

from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from heroes_lib.moments import moment
from rules.war.fair_play import Barrier, FairPlay, Reason


def explain_barrier(barrier: Barrier | None, fair_play: FairPlay) -> str:
    if barrier is None:
        return ""
    sentence = {
        Reason.OWN_ARMY: _("You can't attack your own army."),
        Reason.COMPUTER_ATTACKER: _("A computer commander never attacks."),
        Reason.BATTLES_OFF: _("Battles are switched off on this site for now."),
        Reason.SHIELD: _("Shielded after losses in defence until {time}."),
        Reason.NEWCOMER_SHIELD: _("Shielded as a newcomer until {time}."),
        Reason.ATTACK_LIMIT: ngettext(
            "You have used your {count} attack on this player for now. "
            "You can attack again from {time}.",
            "You have used your {count} attacks on this player for now. "
            "You can attack again from {time}.",
            fair_play.attacks_per_period,
        ),
    }[barrier.reason]
    time = barrier.until and moment(barrier.until)
    return format_html(sentence, count=fair_play.attacks_per_period, time=time)
