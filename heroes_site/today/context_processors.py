from functools import partial
from typing import Any

from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.views.access import player_of
from armies.models import GameSettings
from battleofcards.sessions import session_of
from heroes_site.today.waiting import Waiting, all_waiting


def things_waiting(request: HttpRequest) -> dict[str, Any]:
    """Lazy, so that a part of a page, which has no header, costs no query."""
    return {"things_waiting": SimpleLazyObject(partial(_waiting_elsewhere, request))}


def _waiting_elsewhere(request: HttpRequest) -> list[Waiting]:
    """A game in progress isn't counted in its own part of the site."""
    if not request.resolver_match or not (player := player_of(request)):
        return []
    app = request.resolver_match.namespace
    everything = all_waiting(player, session_of(request).game, GameSettings.load())
    return [each for each in everything if not app or each.played_in != app]
