from contextlib import suppress
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db import OperationalError
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from armies.models import GameSettings, UnitType
from armies.services.infirmary import return_wounded
from armies.views.access import SignedInRequest
from battles.display.ladder import show_ladder
from battles.display.opponents import size_up
from battles.forms.opponents import OpponentFilterForm
from battles.queries.ladder import campaign_of
from battles.queries.matchups import chosen_army
from battles.queries.opponents import find_opponents
from heroes_lib.paging import paginate

OPPONENTS_A_PAGE = 10


@login_required
def opponent_list(request: SignedInRequest) -> HttpResponse:
    own, game_settings = list(request.user.armies.all()), GameSettings.load()
    army = chosen_army(own, request.GET.get("army"))
    form = OpponentFilterForm(own, army, request.GET)
    found: Any = []
    if form.is_valid():
        found = find_opponents(request.user, army, form.cleaned_data, game_settings)
    page = paginate(request, found, OPPONENTS_A_PAGE)
    with suppress(OperationalError):
        if return_wounded(*(each.commander for each in page)):
            page = paginate(request, found, OPPONENTS_A_PAGE)
    opponents = size_up(page, request.user, army, game_settings, UnitType.objects.by_key())
    context = {
        "army": army,
        "form": form,
        "page": page,
        "opponents": opponents,
        "sidelines": game_settings.sidelines,
    }
    return render(request, "battles/opponents.html", context)


@login_required
def ladder(request: SignedInRequest) -> HttpResponse:
    army, game_settings = chosen_army(list(request.user.armies.all())), GameSettings.load()
    campaign = campaign_of(request.user, game_settings.loot, timezone.now())
    rungs = show_ladder(request.user, army, campaign, game_settings)
    context = {
        "army": army,
        "rungs": rungs,
        "beaten": sum(rung.beaten for rung in rungs),
        "campaign": campaign,
        "game": game_settings,
    }
    return render(request, "battles/ladder.html", context)
