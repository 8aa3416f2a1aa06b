"""Whose games are whose, and which may be shown."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.views.access import player_of
from battleofcards.models import CardGame, CardGameQuerySet
from heroes_lib.moments import time_left


def own_games(request: HttpRequest) -> CardGameQuerySet:
    return CardGame.objects.played_by(player_of(request))


def with_open_game(
    view: Callable[[HttpRequest, CardGame], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """The one way from a token to a game's cards, so that nothing gives away a secret deal."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        game = get_object_or_404(CardGame.objects.over().select_related("player"), token=token)
        if game.is_secret:
            is_own = own_games(request).filter(pk=game.pk).exists()
            context = {"record": game, "is_own": is_own, "time_left": time_left()}
            return render(request, "cards/secret.html", context)
        return view(request, game)

    return guarded
