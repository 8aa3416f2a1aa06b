from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from armies.models import GameSettings, UnitType
from armies.views.access import SignedInRequest
from battles.display.campaign import show_stages
from battles.queries.campaign import campaign_of, next_stage
from rules.war.stars import STARS


@login_required
def campaign(request: SignedInRequest) -> HttpResponse:
    stages, game_settings = campaign_of(request.user), GameSettings.load()
    context = {
        "stages": show_stages(stages, game_settings.stationing, UnitType.objects.by_key()),
        "next": next_stage(stages),
        "stars": sum(stage.stars for stage in stages),
        "all_stars": len(STARS) * len(stages),
        "purse": request.user.purse(game_settings.income),
    }
    return render(request, "battles/campaign.html", context)
