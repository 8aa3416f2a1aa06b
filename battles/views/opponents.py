from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from armies.models import GameSettings, UnitType
from armies.services.catching_up import catch_up
from armies.views.access import SignedInRequest
from battles.display.ladder import lesson_of, portrait_of
from battles.display.opponents import size_up
from battles.forms.opponents import OpponentFilterForm
from battles.queries.campaign import campaign_of, next_stage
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
        found = find_opponents(request.user, army, form.cleaned_data["q"], game_settings)
    page = paginate(request, found, OPPONENTS_A_PAGE)
    if catch_up(*(each.commander for each in page)):
        page = paginate(request, found, OPPONENTS_A_PAGE)
    opponents = size_up(page, request.user, game_settings, UnitType.objects.by_key())
    context = {
        "army": army,
        "form": form,
        "page": page,
        "opponents": opponents,
        "activity": game_settings.activity,
    }
    return render(request, "battles/opponents.html", context)


@login_required
def ladder(request: SignedInRequest) -> HttpResponse:
    stages, game_settings = campaign_of(request.user), GameSettings.load()
    armies = [stage.army for stage in stages]
    opponents = size_up(armies, request.user, game_settings, UnitType.objects.by_key())
    context = {
        "rungs": [
            {
                "stage": stage,
                "opponent": opponent,
                "portrait": portrait_of(stage.army.commander),
                "lesson": lesson_of(stage.army, game_settings.stationing),
                "beaten": stage.stars,
                "is_next": stage == next_stage(stages),
            }
            for stage, opponent in zip(stages, opponents, strict=True)
        ],
        "beaten": sum(stage.stars > 0 for stage in stages),
    }
    return render(request, "battles/ladder.html", context)
