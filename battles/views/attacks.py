from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from armies.models import Army, Commander
from armies.services.catching_up import catch_up
from armies.views.access import SignedInRequest, refuse_foreign_armies
from battles.display.attack import show_choices, show_matchup
from battles.forecast import odds_of
from battles.forms.attack import AttackForm
from battles.queries.matchups import Matchup, chosen_army
from battles.queries.opponents import former_commander, heir_of
from battles.services import attacks
from heroes_lib.throttle import throttle


@login_required
def attack(request: SignedInRequest, target_id: int) -> HttpResponse:
    return (fight if request.method == "POST" else plan)(request, target_id)


@login_required
def plan(request: SignedInRequest, target_id: int) -> HttpResponse:
    return _attack_page(request, target_id, _form(request))


def fight(request: SignedInRequest, target_id: int) -> HttpResponse:
    form = _form(request)
    if form.is_valid():
        throttle(request, "attack")
        data = form.cleaned_data
        with form.showing_refusals():
            sent = request.user.armies.get(pk=data["army"]).counts()
            orders = attacks.Orders(data["army"], target_id, data["rules"], sent, data["stamp"])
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


def _attack_page(request: SignedInRequest, target_id: int, form: AttackForm) -> HttpResponse:
    if not (target := _target(target_id)):
        return _army_is_gone(request, target_id)
    asked = request.POST or request.GET
    context: dict[str, Any] = {"form": form, "target": target}
    if army := chosen_army(list(request.user.armies.all()), asked.get("army")):
        form.select(army)
    matchup = Matchup.load(request.user, army, target)
    context |= show_matchup(matchup)
    if army and not matchup.refusal:
        odds = {rules: odds_of(rules, matchup.ours, matchup.theirs) for rules in matchup.rule_sets}
        context |= show_choices(matchup, odds, asked.get("rules", ""))
    return render(request, "battles/attack.html", context)


def _target(target_id: int) -> Army | None:
    """With the wounded who are due back in its ranks."""
    catch_up(*Commander.objects.filter(armies=target_id))
    return Army.objects.in_play().filter(pk=target_id).first()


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
