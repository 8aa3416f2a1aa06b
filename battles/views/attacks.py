from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import OperationalError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.forms.armies import MeleeOrderForm
from armies.models import Army
from armies.services.armies import set_melee_order
from armies.services.infirmary import return_wounded
from armies.views.access import SignedInRequest, refuse_foreign_armies
from battles.display.attack import show_choices, show_matchup, show_reordering, show_target
from battles.forms.attack import AttackForm
from battles.queries.matchups import Matchup, chosen_army
from battles.queries.plans import plans_for, reorder
from battles.queries.revenge import former_commander, heir_of
from battles.services import attacks
from heroes_lib.forms import errors_as_messages
from heroes_lib.throttle import throttle, within_limit
from rules.war import BattleRules


@login_required
def attack(request: SignedInRequest, target_id: int) -> HttpResponse:
    """Release 1.0.0 posts all four of the page's buttons to this address."""
    if request.method != "POST" or "preview" in request.POST:
        return plan(request, target_id)
    if "order" in request.POST:
        return save_order(request, target_id)
    return (suggest_order if "suggest" in request.POST else fight)(request, target_id)


@login_required
def plan(request: SignedInRequest, target_id: int) -> HttpResponse:
    return _attack_page(request, target_id, _form(request))


@login_required
def suggest_order(request: SignedInRequest, target_id: int) -> HttpResponse:
    return _attack_page(request, target_id, _form(request), with_suggestion=True)


@require_POST
@login_required
def save_order(request: SignedInRequest, target_id: int) -> HttpResponse:
    form, order = _form(request), MeleeOrderForm(request.POST)
    if not form.is_valid():
        return _attack_page(request, target_id, form)
    army_id = form.cleaned_data["army"]
    if order.is_valid():
        with order.showing_refusals():
            set_melee_order(request.user, army_id, order.cleaned_data["order"])
            messages.success(request, _("The melee order is saved."))
    errors_as_messages(request, order)
    query = {"army": army_id, "rules": BattleRules.TACTICAL}
    return redirect(reverse("battles:attack", args=[target_id], query=query))


def fight(request: SignedInRequest, target_id: int) -> HttpResponse:
    form = _form(request)
    if form.is_valid():
        throttle(request, "attack")
        data = form.cleaned_data
        with form.showing_refusals():
            orders = attacks.Orders(data["army"], target_id, data["rules"], data["stamp"])
            return redirect(attacks.attack(request.user, orders))
    return _attack_page(request, target_id, form)


@login_required
def revenge(request: SignedInRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(request.user.defences.for_lists(), token=token)
    if not (enemy := battle.attacker):
        messages.info(request, _("That commander has left the game."))
    elif not enemy.is_active:
        messages.info(request, _("That commander has been barred from the site."))
    elif target := heir_of(enemy.pk, battle.attacking_army_id):
        return redirect("battles:attack", target.pk)
    else:
        messages.info(request, _("That commander has no army left to take revenge on."))
        return redirect("battles:profile", enemy.pk)
    return redirect("battles:opponents")


def _form(request: SignedInRequest) -> AttackForm:
    refuse_foreign_armies(request.user, request.POST.getlist("army"))
    own = list(request.user.armies.all())
    return AttackForm(own, request.POST or None, shown_army=request.GET.get("shown"))


def _attack_page(
    request: SignedInRequest, target_id: int, form: AttackForm, *, with_suggestion: bool = False
) -> HttpResponse:
    if not (target := _target(target_id)):
        return _army_is_gone(request, target_id)
    asked = request.POST or request.GET
    context: dict[str, Any] = {"form": form, "target": target}
    if not (army := chosen_army(list(request.user.armies.all()), asked.get("army"))):
        return render(request, "battles/attack.html", context | show_target(request.user, target))
    form.select(army)
    matchup = Matchup.of(army, target)
    context |= show_matchup(matchup)
    if not matchup.barrier:
        plans = plans_for(matchup, with_odds=within_limit(request, "forecast"))
        context |= show_choices(matchup, plans, asked.get("rules", ""))
    if with_suggestion and context.get("can_suggest"):
        throttle(request, "search")
        context |= show_reordering(matchup, reorder(matchup))
    return render(request, "battles/attack.html", context)


def _target(target_id: int) -> Army | None:
    """With the wounded who are due back in its ranks."""
    target = Army.objects.in_play().filter(pk=target_id).first()
    with suppress(OperationalError):
        if target and return_wounded(target.commander):
            return Army.objects.in_play().filter(pk=target_id).first()
    return target


def _army_is_gone(request: SignedInRequest, army_id: int) -> HttpResponse:
    # A second click, or the back button, after an attack that left nobody alive.
    fought = request.user.attacks.just_fought().filter(defending_army_id=army_id).first()
    if fought and fought.defender_destroyed:
        return render(request, "battles/already_fought.html", {"battle": fought}, status=404)
    barred = Army.objects.filter(pk=army_id).select_related("commander").first()
    commander = barred.commander if barred else former_commander(request.user, army_id)
    if not commander:
        return render(request, "armies/gone.html", status=404)
    context = {"commander": commander, "heir": heir_of(commander.pk, army_id)}
    return render(
        request, "battles/army_gone.html", context, status=200 if context["heir"] else 404
    )
