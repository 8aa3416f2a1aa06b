from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from armies.models import GameSettings
from armies.views.access import SignedInRequest
from heroes_lib.paging import paginate


@login_required
def ledger(request: SignedInRequest) -> HttpResponse:
    purse = request.user.purse(GameSettings.load().income)
    page = paginate(request, request.user.ledger.all())
    return render(request, "armies/ledger.html", {"purse": purse, "page": page})
