from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from armies.models import Army, GameSettings
from armies.views.access import SignedInRequest
from battles.display.opponents import size_up
from battles.forms.opponents import OpponentFilterForm
from battles.queries.matchups import chosen_army
from battles.queries.opponents import beaten_computers, find_opponents
from heroes_lib.paging import paginate

OPPONENTS_A_PAGE = 10


@login_required
def opponent_list(request: SignedInRequest) -> HttpResponse:
    own, fair_play = list(request.user.armies.all()), GameSettings.load().fair_play
    army = chosen_army(own, request.GET.get("army"))
    form = OpponentFilterForm(own, army, request.GET)
    found: Any = (
        find_opponents(request.user, army, form.cleaned_data, fair_play) if form.is_valid() else []
    )
    page = paginate(request, found, OPPONENTS_A_PAGE)
    opponents = size_up(page, request.user, army, fair_play)
    context = {"army": army, "form": form, "page": page, "opponents": opponents}
    return render(request, "battles/opponents.html", context)


@login_required
def ladder(request: SignedInRequest) -> HttpResponse:
    army, game_settings = chosen_army(list(request.user.armies.all())), GameSettings.load()
    computers = Army.objects.in_play().of_computers().order_by("commander__ladder_rank")
    context = {
        "army": army,
        "rungs": size_up(computers, request.user, army, game_settings.fair_play),
        "beaten": beaten_computers(request.user),
        "game_settings": game_settings,
    }
    return render(request, "battles/ladder.html", context)
