from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import prefetch_related_objects
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from armies.models import GameSettings, UnitType
from armies.services.catching_up import catch_up
from armies.views.access import SignedInRequest
from battles.display.opponents import show_opponents
from battles.forms.opponents import SearchForm
from battles.queries.matchups import FairFights
from battles.queries.opponents import find_opponents
from heroes_lib.paging import paginate
from rules.war.rewards import Uncounted
from rules.war.shields import shield_of

OPPONENTS_A_PAGE = 10


@login_required
def opponent_list(request: SignedInRequest) -> HttpResponse:
    game_settings, now, form = GameSettings.load(), timezone.now(), SearchForm(request.GET)
    found: Any = []
    if form.is_valid():
        largest = request.user.armies.order_by("-size").first()
        found = find_opponents(request.user, largest, form.cleaned_data["q"], game_settings)
    page = paginate(request, found, OPPONENTS_A_PAGE)
    if catch_up(*(army.commander for army in page)):
        page = paginate(request, found, OPPONENTS_A_PAGE)
    prefetch_related_objects(armies := list(page), "troops")
    fair_fights, rewards = FairFights.of(request.user, now), game_settings.rewards
    uncounted = {army: fair_fights.why_uncounted(army, rewards) for army in armies}
    context = {
        "form": form,
        "page": page,
        "opponents": show_opponents(
            uncounted, request.user, game_settings, UnitType.objects.by_key(), now
        ),
        "has_rivals": any(why is not Uncounted.UNUSED for why in uncounted.values()),
        "fair_fights_left": max(0, rewards.fair_fights_per_day - len(fair_fights.against)),
        "fair_fights": rewards.fair_fights_per_day,
        "shield": shield_of(request.user, now),
    }
    return render(request, "battles/opponents.html", context)
