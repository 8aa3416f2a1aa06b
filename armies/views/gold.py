from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from armies.models import GameSettings
from armies.services.gold import collect_income
from armies.views.access import SignedInRequest
from heroes_lib.database import if_writable
from heroes_lib.paging import paginate


@login_required
def ledger(request: SignedInRequest) -> HttpResponse:
    game_settings = GameSettings.load()
    purse = request.user.purse(game_settings.income)
    if purse.gold != request.user.gold:
        # So that the rows add up to the gold shown above them.
        with if_writable():
            collect_income(request.user.pk, game_settings)
    page = paginate(request, request.user.ledger.all())
    return render(request, "armies/ledger.html", {"purse": purse, "page": page})
