from typing import Any, cast

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.models import Player
from armies.display.armies import show_armies
from armies.display.infirmary import show_infirmary
from armies.models import GameSettings, UnitType
from armies.views.access import SignedInRequest
from battleofcards.display.table import sample_hand
from battleofcards.queries import daily
from battleofcards.sessions import session_of
from battles.display.report_list import summarise
from battles.models import Battle
from fronts.display.wars import WarSummary
from fronts.queries.wars import lately_answered, rematches_awaiting
from fronts.services.tournament import settle_when_due
from heroes_lib.moments import time_left, today
from rules.war import Side
from rules.war.shields import shield_of

NEWS_ON_HOME_PAGE = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    game = session_of(request).game
    cards = {"hand": sample_hand(), "playing": game and game.in_progress}
    if not request.user.is_authenticated:
        heroes = {
            "unit_types": UnitType.objects.all()[:5],
            "wars_enabled": GameSettings.load().wars_enabled,
        }
        return render(request, "welcome.html", cards | heroes)
    return _commanders_home(cast(SignedInRequest, request), cards)


def _commanders_home(request: SignedInRequest, cards: dict[str, Any]) -> HttpResponse:
    if settle_when_due():
        request.user.refresh_from_db()
    commander, game_settings = request.user, GameSettings.load()
    unread = list(Battle.objects.unread_by(commander).for_lists()[:NEWS_ON_HOME_PAGE])
    unit_types = UnitType.objects.by_key()
    return render(
        request,
        "home.html",
        {
            **cards,
            "armies": show_armies(commander.armies.all(), unit_types),
            "infirmary": show_infirmary(commander, unit_types),
            "purse": commander.purse(game_settings.income),
            "shield": shield_of(commander, timezone.now()),
            "news": [summarise(battle, commander) for battle in unread],
            "answered": [WarSummary(war, Side.ATTACKER) for war in lately_answered(commander)],
            "rematches": rematches_awaiting(Player(commander))
            if game_settings.wars_enabled
            else [],
            "daily_attempt": daily.first_attempt(commander, today()),
            "wars_enabled": game_settings.wars_enabled,
            "time_left": time_left(),
        },
    )
