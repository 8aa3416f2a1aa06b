from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.display.grounds import GROUNDS
from armies.models import UnitType, UnitTypes
from battles.display.report import Story
from battles.display.simulator import GroundOdds, loss_rows, simulator_query, swap_sides
from battles.forms.simulator import MOST_SAMPLES, SimulatorForm
from battles.models import Party, Report
from battles.models.report import names_of
from battles.queries.odds import forecast
from battles.services.fighting import fight
from heroes_lib.throttle import throttle
from rules.war import Army, BattleRules, Side

#: A greater sample battle costs as much as a search, and counts as one.
_MOST_WARRIORS_UNCOUNTED = 50_000


def simulator(request: HttpRequest) -> HttpResponse:
    unit_types = UnitType.objects.by_key()
    form = SimulatorForm(unit_types, request.GET.dict())
    if "swap" in request.GET:
        return redirect(_address(swap_sides(form.draft())))
    if form.is_draft:
        return redirect(_address(form.draft()))

    rules, forecasts, context = form.chosen_rules, {}, dict[str, Any](form=form)
    if armies := form.armies:
        throttle(request, "forecast")
        forecasts = {each: forecast(each, *armies) for each in BattleRules}
        query, sample = simulator_query(rules, *armies), 0
        if "sample" in request.GET:
            sample = query["sample"] = form.cleaned_data["sample"]
            context["story"] = _sample_battle(request, rules, armies, sample, unit_types)
        context |= {
            "losses": loss_rows(forecasts[rules], form.names),
            "share_url": request.build_absolute_uri(_address(query)),
            "sample_url": _address(query | {"sample": sample % MOST_SAMPLES + 1}),
        }
    grounds = {each: GroundOdds(ground, forecasts.get(each)) for each, ground in GROUNDS.items()}
    context |= {"grounds": grounds.values(), "chosen": grounds[rules]}
    return render(request, "battles/simulator.html", context)


def _address(query: dict[str, Any]) -> str:
    return reverse("battles:simulator", query=query)


def _sample_battle(
    request: HttpRequest,
    rules: BattleRules,
    armies: tuple[Army, Army],
    number: int,
    unit_types: UnitTypes,
) -> Story:
    if sum(army.size for army in armies) > _MOST_WARRIORS_UNCOUNTED:
        throttle(request, "search")
    parties = {Side.ATTACKER: Party(_("Attacker"), ""), Side.DEFENDER: Party(_("Defender"), "")}
    battle = fight(rules, *armies, Random(number))
    return Story(Report(rules, battle, parties, names_of(unit_types)))
