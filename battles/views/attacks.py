from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from armies.forms.armies import MeleeOrderForm
from armies.models import Army
from armies.services.armies import set_melee_order
from armies.views.access import SignedInRequest, refuse_foreign_armies
from battles.display.attack import show_choices, show_matchup, show_target
from battles.forms.attack import AttackForm
from battles.queries import odds
from battles.queries.matchups import Matchup, chosen_army, revenge_target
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
    if not (target := revenge_target(battle)):
        messages.info(request, _("That commander has no army left to take revenge on."))
        return redirect("battles:opponents")
    return redirect(reverse("battles:attack", args=[target.pk], query={"rules": battle.rules}))


def _form(request: SignedInRequest) -> AttackForm:
    refuse_foreign_armies(request.user, request.POST.getlist("army"))
    return AttackForm(list(request.user.armies.all()), request.POST or None)


def _attack_page(
    request: SignedInRequest, target_id: int, form: AttackForm, *, with_suggestion: bool = False
) -> HttpResponse:
    if not (target := Army.objects.in_play().filter(pk=target_id).first()):
        # A second click, or the back button, after an attack that left nobody alive.
        fought = request.user.attacks.just_fought().filter(defending_army_id=target_id).first()
        template = "battles/already_fought.html" if fought else "armies/gone.html"
        return render(request, template, {"battle": fought}, status=404)
    asked = request.POST or request.GET
    context: dict[str, Any] = {"form": form, "target": target}
    if not (army := chosen_army(list(request.user.armies.all()), asked.get("army"))):
        return render(request, "battles/attack.html", context | show_target(request.user, target))
    form.select(army)
    matchup = Matchup.of(army, target)
    context |= show_matchup(matchup)
    if not matchup.barrier:
        forecasts = matchup.forecasts() if within_limit(request, "forecast") else {}
        context |= show_choices(matchup, forecasts, asked.get("rules", ""))
    if with_suggestion and context.get("can_suggest"):
        throttle(request, "search")
        suggestion = context["suggestion"] = odds.best_order(matchup.ours, matchup.theirs)
        context["suggested_line"] = [matchup.unit_types[key] for key in suggestion.order]
    return render(request, "battles/attack.html", context)
