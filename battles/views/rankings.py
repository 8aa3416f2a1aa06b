from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone

from armies.display.armies import show_armies
from armies.models import Commander, GameSettings, UnitType
from armies.views.access import commander_of
from battles.display.report_list import summarise
from battles.forms.rankings import RankedPlayerForm
from battles.models import Battle
from battles.queries import rankings
from heroes_lib.paging import PAGE_SIZE

BATTLES_ON_PROFILE = 10


def ranking_list(request: HttpRequest) -> HttpResponse:
    viewer = commander_of(request)
    if viewer and "me" in request.GET:
        return redirect(f"{request.path}?page={rankings.page_holding(viewer.rating, viewer.pk)}#me")
    number: int | str | None = request.GET.get("page")
    if not number and "rating" in request.GET and (row := RankedPlayerForm(request.GET)).is_valid():
        number = rankings.page_holding(row.cleaned_data["rating"], row.cleaned_data["player"])
    page = Paginator(rankings.ranked_players(), PAGE_SIZE).get_page(number)
    context = {
        "page": page,
        "rows": rankings.with_places(page),
        "own_place": viewer and rankings.place_of(viewer.rating),
    }
    return render(request, "battles/rankings.html", context)


def profile(request: HttpRequest, commander_id: int) -> HttpResponse:
    commander = get_object_or_404(Commander, pk=commander_id, is_active=True)
    battles = Battle.objects.none() if commander.is_computer else Battle.objects.of(commander)
    context = {
        "commander": commander,
        "place": rankings.place_of(commander.rating),
        "shield": GameSettings.load().fair_play.shield(commander, timezone.now()),
        "armies": show_armies(commander.armies.all(), UnitType.objects.by_key()),
        "summaries": [
            summarise(each, commander) for each in battles.for_lists()[:BATTLES_ON_PROFILE]
        ],
    }
    return render(request, "battles/profile.html", context)
