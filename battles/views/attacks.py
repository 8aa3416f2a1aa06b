"""The attack page, and the pages that are a tap away from it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.display.armies import show_armies
from armies.models import Army
from armies.queries import last_purchase
from armies.services import recruiting
from armies.services.catching_up import catch_up
from armies.views.access import SignedInRequest, refuse_foreign_armies
from battles.display.attack import (
    Forecasts,
    show_details,
    show_gauge,
    show_odds,
    show_suggestion,
    show_target,
)
from battles.forms.attack import AttackForm, PartyForm, ReinforcementsForm
from battles.models import Battle
from battles.queries.matchups import Matchup, chosen_army
from battles.queries.odds import best_order, forecast
from battles.queries.opponents import former_commander, heir_of
from battles.services import attacks
from heroes_lib.throttle import throttle, within_limit
from rules import war
from rules.war import BattleRules

MatchupView = Callable[[SignedInRequest, Matchup, list[Army]], HttpResponse]


def with_matchup(view: MatchupView) -> Callable[..., HttpResponse]:
    """Gives a view the target and the army that the request names, and all the player's armies."""

    @login_required
    @wraps(view)
    def look_up(request: SignedInRequest, target_id: int) -> HttpResponse:
        refuse_foreign_armies(request.user, request.POST.getlist("army"))
        targets = Army.objects.select_related("commander").filter(pk=target_id)
        target = targets.first()
        if target and catch_up(target.commander):
            target = targets.first()
        if not (target and target.size and target.commander.is_active):
            return _army_is_gone(request, target_id, target)
        own = list(request.user.armies.prefetch_related("troops"))
        army = chosen_army(own, request.POST.get("army") or request.GET.get("army"))
        return view(request, Matchup.load(request.user, army, target), own)

    return look_up


@with_matchup
def attack(request: SignedInRequest, matchup: Matchup, own: list[Army]) -> HttpResponse:
    form = AttackForm(request, matchup)
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        throttle(request, "attack")
        army_id, rules, stamp = (form.cleaned_data[name] for name in ("army", "rules", "stamp"))
        with form.showing_refusals():
            orders = attacks.Orders(army_id, matchup.target.pk, rules, form.counts, stamp)
            return redirect(attacks.attack(request.user, orders))
    form.keep_within_army()
    others = [army for army in own if army.size and army != matchup.army]
    context = show_target(matchup) | {
        "form": form,
        "others": show_armies(others, matchup.unit_types),
        "just_fought": form.errors and _just_fought(request, matchup.target.pk),
    }
    if matchup.army and not matchup.refusal:
        context |= show_gauge(matchup, form.chosen_tally.price) | _odds(matchup, form.party)
    return render(request, "battles/attack/attack.html", context)


@with_matchup
def odds(request: SignedInRequest, matchup: Matchup, own: list[Army]) -> HttpResponse:
    """The part of the attack page that follows the grid."""
    context = {"matchup": matchup} | _odds(matchup, PartyForm(request, matchup).party)
    return render(request, "battles/attack/_odds.html", context)


@with_matchup
def details(request: SignedInRequest, matchup: Matchup, own: list[Army]) -> HttpResponse:
    """The losses on each ground, and the best melee order."""
    form = PartyForm(request, matchup)
    party, back = form.party, _attack_address(matchup, form.party_query)
    if not (forecasts := _forecasts(matchup, party)):
        return redirect(back)
    context = {"matchup": matchup, "grounds": show_details(matchup, party, forecasts), "back": back}
    has_order = BattleRules.TACTICAL in forecasts and len(party.line) > 1
    if has_order and within_limit(request, "search"):
        context |= show_suggestion(matchup, best_order(party, matchup.theirs))
    return render(request, "battles/attack/details.html", context)


@with_matchup
def recruit(request: SignedInRequest, matchup: Matchup, own: list[Army]) -> HttpResponse:
    """Recruiting, with the odds in sight."""
    if not matchup.army or matchup.refusal:
        return redirect("battles:attack", matchup.target.pk)
    form = _reinforcements(request, matchup)
    if form.is_draft:
        return redirect(f"{request.path}?{form.query}")
    if form.is_valid():
        if request.POST.get("army") != str(matchup.army.pk):
            raise Army.DoesNotExist
        with form.showing_refusals():
            recruiting.recruit(request.user, matchup.army.pk, form.read_stamp(), form.counts)
            return redirect(_attack_address(matchup, form.going.query_with(form.counts)))
    context = {
        "matchup": matchup,
        "form": form,
        "stamp": last_purchase(request.user),
        "back": _attack_address(matchup, form.going.party_query),
    }
    return render(request, "battles/attack/recruit.html", context | _odds_with_recruits(form))


@with_matchup
def recruit_odds(request: SignedInRequest, matchup: Matchup, own: list[Army]) -> HttpResponse:
    context = {"matchup": matchup} | _odds_with_recruits(_reinforcements(request, matchup))
    return render(request, "battles/attack/_odds.html", context)


@login_required
def revenge(request: SignedInRequest, token: str) -> HttpResponse:
    battle = get_object_or_404(request.user.defences.for_lists(), token=token)
    if not (enemy := battle.attacker):
        messages.info(request, _("That commander has left the game."))
    elif not enemy.is_active:
        messages.info(request, _("That commander has been banned from the site."))
    elif target := heir_of(enemy.pk, battle.attacking_army_id):
        return redirect("battles:attack", target.pk)
    else:
        messages.info(request, _("That commander has no army left to take revenge on."))
        return redirect("battles:profile", enemy.pk)
    return redirect("battles:opponents")


def _forecasts(matchup: Matchup, party: war.Army) -> Forecasts:
    rule_sets = matchup.rule_sets if party.troops else []
    return {rules: forecast(rules, party, matchup.theirs) for rules in rule_sets}


def _odds(matchup: Matchup, party: war.Army) -> dict[str, Any]:
    return show_odds(matchup, party, _forecasts(matchup, party))


def _reinforcements(request: SignedInRequest, matchup: Matchup) -> ReinforcementsForm:
    going = PartyForm(request, matchup)
    going.keep_within_army()
    return ReinforcementsForm(request, going, request.user.purse(matchup.game_settings.income).gold)


def _odds_with_recruits(form: ReinforcementsForm) -> dict[str, Any]:
    matchup, party = form.going.matchup, form.party
    before = _forecasts(matchup, form.going.party)
    after = before if party == form.going.party else _forecasts(matchup, party)
    cost = {"is_recruiting": True, "gold_lacking": max(0, -form.gold_left)}
    return show_odds(matchup, party, after, before) | cost


def _attack_address(matchup: Matchup, query: str) -> str:
    return f"{reverse('battles:attack', args=[matchup.target.pk])}?{query}"


def _just_fought(request: SignedInRequest, target_id: int) -> Battle | None:
    return request.user.attacks.just_fought().filter(defending_army_id=target_id).first()


def _army_is_gone(request: SignedInRequest, army_id: int, army: Army | None) -> HttpResponse:
    if not (commander := army.commander if army else former_commander(request.user, army_id)):
        return render(request, "armies/gone.html", status=404)
    heir = heir_of(commander.pk, army_id)
    context = {"commander": commander, "heir": heir, "battle": _just_fought(request, army_id)}
    return render(request, "battles/attack/gone.html", context, status=200 if heir else 404)
