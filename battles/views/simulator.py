from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from armies.display.armies import ShownArmy
from armies.models import UnitType, UnitTypes
from battles.display.odds import Odds
from battles.display.report import Story
from battles.display.simulator import simulator_query, swap_sides
from battles.forms.simulator import MOST_SAMPLES, SimulatorForm
from battles.models import Party, Report
from battles.models.report import names_of
from battles.queries import odds
from heroes_lib.throttle import throttle
from rules.war import BattleRules, Side


def simulator(request: HttpRequest) -> HttpResponse:
    query = request.GET.dict()
    if query.pop("swap", None) is not None:
        typed = {name: value for name, value in swap_sides(query).items() if value}
        return redirect(reverse("battles:simulator", query=typed))
    unit_types = UnitType.objects.by_key()
    form = SimulatorForm(unit_types, query)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        throttle(request, "forecast")
        context |= _simulate(request, form.cleaned_data, unit_types)
    return render(request, "battles/simulator.html", context)


def _simulate(request: HttpRequest, data: dict[str, Any], unit_types: UnitTypes) -> dict[str, Any]:
    matchup = (data["rules"], data[Side.ATTACKER], data[Side.DEFENDER])
    if odds.is_great(*matchup[1:]):
        throttle(request, "search")
    parties = {Side.ATTACKER: Party(_("Attacker"), ""), Side.DEFENDER: Party(_("Defender"), "")}
    sample = odds.fight(*matchup, Random(data["sample"]))

    def address(sample_number: int) -> str:
        query = simulator_query(*matchup) | ({"sample": sample_number} if sample_number else {})
        return reverse("battles:simulator", query=query)

    return {
        "sides": [ShownArmy(None, army, unit_types) for army in matchup[1:]],
        "can_flee": data["rules"] is BattleRules.TACTICAL,
        "odds": Odds(odds.forecast(*matchup), unit_types),
        "story": Story(Report(data["rules"], sample, parties, names_of(unit_types))),
        "share_url": request.build_absolute_uri(address(data["sample"])),
        "next_sample_url": address((data["sample"] + 1) % (MOST_SAMPLES + 1)),
    }
