"""The coach's reasons, in words."""

from django.utils.translation import gettext_lazy as _

from rules.cards import Move
from rules.cards.coach import Reason

REASONS = {
    Reason.SURE_WIN: _("Every card's place is known now, and this starts a winning line."),
    Reason.NO_WIN_FOUND: _("The coach has found no way to survive; this is its best try."),
    Reason.SKIP_DEADLY: _("Every way through this table is fatal."),
    Reason.SKIP_COSTLY: _("This table hurts however you play it. Meet it later."),
    Reason.SKIP_TO_SAVE: _("These cards will be worth more later."),
    Reason.STRONGER_WEAPON: _("It arms you better than you are now."),
    Reason.FRESH_WEAPON: _("It is no stronger, but it has no limit yet."),
    Reason.HEAL: _("It restores health now."),
    Reason.STRONGEST_FIRST: _("Strike it first, and the weapon can still take the next one."),
    Reason.STRIKE_BEFORE_SWAP: _("Get one more blow from this weapon before you replace it."),
    Reason.WEAPON_ABSORBS: _("Your weapon softens the blow."),
    Reason.SPARE_WEAPON: _("Fighting it unarmed keeps the weapon fit for greater monsters."),
    Reason.FIGHT_BEFORE_HEALING: _("Take the damage first, and the healing will count for more."),
    Reason.LEAST_HARM: _("Of the ways to go on, this leaves the best chance."),
}


def explain_hint(reason: Reason, move: Move) -> str:
    if reason == Reason.SPARE_WEAPON and not move.bare:
        return str(_("Fight it before you pick up the weapon, so that the limit stays high."))
    return str(REASONS[reason])
