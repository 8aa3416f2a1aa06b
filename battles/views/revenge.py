"""Striking back at an attacker: at once, or by way of the attack page."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from armies.lookups import SignedInRequest, own_armies
from armies.models import Army, GameSettings, UnitType
from armies.muster import muster_all
from battles.fair_play import Umpire, shield_ends
from battles.forms import chosen_army
from battles.models import Battle
from battles.prospects import Outlook
from battles.services import attack_stamp
from battles.views.briefing import weigh_rules
from battles.wording import RULES_NAMES
from rules.war import BattleRules


class Counterattack(NamedTuple):
    """Orders that are ready to send."""

    army: Army
    target: Army
    rules: BattleRules
    outlook: Outlook
    stamp: str
    drops_shield: bool

    @property
    def rules_name(self) -> str:
        return str(RULES_NAMES[self.rules])


@login_required
def plan(request: SignedInRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(request.user.defences.for_lists(), token=token)
    if not (target := _target(battle)):
        messages.info(request, _("That commander has no army left to take revenge on."))
        return redirect("battles:opponents")
    return redirect(reverse("battles:attack", args=[target.pk], query={"rules": battle.rules}))


def counterattack(request: SignedInRequest, defence: Battle) -> Counterattack | None:
    """The strongest army under the best rule set, if the attack is unanswered and can be."""
    commander, target = request.user, _target(defence)
    army = chosen_army(own_armies(commander), None)
    answers = commander.attacks.filter(defender=defence.attacker_id, pk__gt=defence.pk)
    umpire = Umpire(commander, GameSettings.load(), timezone.now())
    if not (army and target) or answers.exists() or umpire.refusal(target.commander):
        return None
    ours, theirs = muster_all([army, target], UnitType.objects.by_key())
    # Either may have lost its troops since it was read.
    if not (ours.value.troops and theirs.value.troops):
        return None
    if not (outlooks := weigh_rules(request, umpire.game_settings.enabled_rules, ours, theirs)):
        return None
    rules = max(outlooks, key=lambda each: outlooks[each].promise)
    shielded = shield_ends(commander, umpire.game_settings, umpire.now) is not None
    return Counterattack(
        army, target, rules, outlooks[rules], attack_stamp(commander, target), shielded
    )


def _target(defence: Battle) -> Army | None:
    """The army that attacked or, where that is gone, its commander's strongest."""
    armies = Army.objects.in_play().filter(commander=defence.attacker_id)
    struck = armies.filter(pk=defence.attacking_army_id)
    return struck.first() or armies.order_by("-strength").first()
