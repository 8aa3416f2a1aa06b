"""Pages that need no account."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from armies.lookups import own_armies
from armies.models import MAX_ARMIES, Commander, GameSettings, UnitType, UnitTypes
from armies.muster import muster_all
from armies.wording import describe_specialities
from battles import odds, rankings
from battles.fair_play import shield_ends
from battles.forms import MarkForm
from battles.models import Battle
from battles.prospects import Outlook
from battles.reports import Party, Report, names_of
from battles.simulator import SimulatorForm, simulator_query, swap_sides
from battles.story import Story
from battles.summaries import summarise
from heroes_lib.throttle import throttle
from heroes_lib.workers import SIMULATION
from rules.war import MAX_WARRIORS, Side

BATTLES_ON_PROFILE = 10


def ranking_list(request: HttpRequest) -> HttpResponse:
    viewer = request.user if isinstance(request.user, Commander) else None
    if viewer and "me" in request.GET:
        return redirect(f"{request.path}{rankings.just_above(viewer).address}#me")
    page = rankings.page_from(MarkForm(request.GET).mark() if request.GET else None)
    rows = rankings.with_places(page)
    own_place = next((place for place, row in rows if row.pk == request.user.pk), None)
    context = {
        "page": page,
        "rows": rows,
        # Left out where it changes nothing, so that players share one drawing of the table.
        "own_id": own_place and request.user.pk,
        "own_place": own_place or (viewer and rankings.place_of(viewer.rating)),
    }
    return render(request, "battles/rankings.html", context)


def profile(request: HttpRequest, commander_id: int) -> HttpResponse:
    commander = get_object_or_404(Commander, pk=commander_id, is_active=True)
    battles = Battle.objects.none() if commander.is_computer else Battle.objects.of(commander)
    context = {
        "commander": commander,
        "place": rankings.place_of(commander.rating),
        "shielded_until": shield_ends(commander, GameSettings.load(), timezone.now()),
        "musters": muster_all(own_armies(commander), UnitType.objects.by_key()),
        "summaries": [
            summarise(each, commander) for each in battles.for_lists()[:BATTLES_ON_PROFILE]
        ],
    }
    return render(request, "battles/profile.html", context)


def rules(request: HttpRequest) -> HttpResponse:
    unit_types = UnitType.objects.by_key()
    context = {
        "units": [(each, describe_specialities(each, unit_types)) for each in unit_types.values()],
        "game": GameSettings.load(),
        "max_warriors": MAX_WARRIORS,
        "max_armies": MAX_ARMIES,
    }
    return render(request, "battles/rules.html", context)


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
    sample = odds.fight(*matchup, Random(data["sample"]), SIMULATION)

    def address(sample_number: int) -> str:
        query = simulator_query(*matchup) | ({"sample": sample_number} if sample_number else {})
        return reverse("battles:simulator", query=query)

    return {
        "outlook": Outlook(odds.forecast(*matchup), unit_types),
        "story": Story(Report(data["rules"], sample, parties, names_of(unit_types))),
        "share_url": request.build_absolute_uri(address(data["sample"])),
        "next_sample_url": address(data["sample"] + 1),
    }
