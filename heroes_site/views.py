import logging
from typing import Any, cast

from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from armies import gold
from armies.lookups import SignedInRequest, own_armies
from armies.models import GameSettings, UnitType
from armies.muster import muster_all
from battleofcards import daily
from battleofcards.display import sample_hand
from battleofcards.sessions import session_of
from battles.fair_play import shield_ends
from battles.models import Battle
from battles.summaries import summarise
from battles.views.revenge import counterattack

logger = logging.getLogger(__name__)

NEWS_ON_HOME_PAGE = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    game = session_of(request).game
    cards = {"hand": sample_hand(), "playing": game and game.in_progress}
    if not request.user.is_authenticated:
        return render(request, "welcome.html", {**cards, "unit_types": UnitType.objects.all()[:5]})
    return _commanders_home(cast(SignedInRequest, request), cards)


def _commanders_home(request: SignedInRequest, cards: dict[str, Any]) -> HttpResponse:
    commander, now = request.user, timezone.now()
    unread = list(Battle.objects.unread_by(commander).for_lists()[:NEWS_ON_HOME_PAGE])
    return render(
        request,
        "home.html",
        {
            **cards,
            "musters": muster_all(own_armies(commander), UnitType.objects.by_key()),
            "purse": gold.purse(commander, game_settings := GameSettings.load(), now),
            "shielded_until": shield_ends(commander, game_settings, now),
            "news": [summarise(battle, commander) for battle in unread],
            "revenge": unread and counterattack(request, unread[0]),
            "daily_attempt": daily.first_attempt(commander, daily.today()),
            "time_left": daily.time_left(),
        },
    )


@never_cache
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        UnitType.objects.exists()
    except DatabaseError:
        logger.exception("The health check could not read the database")
        return HttpResponse("database unavailable\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")
