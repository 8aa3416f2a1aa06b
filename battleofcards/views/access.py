"""Whose games are whose, and which may be shown."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from battleofcards.models import CardGame, CardGameQuerySet
from battleofcards.sessions import GUEST_KEY
from heroes_lib.moments import time_left


def own_games(request: HttpRequest) -> CardGameQuerySet:
    if request.user.is_authenticated:
        return CardGame.objects.filter(player=request.user)
    if guest_key := request.session.get(GUEST_KEY):
        return CardGame.objects.filter(guest_key=guest_key)
    return CardGame.objects.none()


def with_open_game(
    view: Callable[[HttpRequest, CardGame], HttpResponse],
) -> Callable[[HttpRequest, str], HttpResponse]:
    """The one way from a token to a game's cards, so that nothing gives away today's deal."""

    @wraps(view)
    def guarded(request: HttpRequest, token: str) -> HttpResponse:
        game = get_object_or_404(CardGame.objects.over().select_related("player"), token=token)
        if game.is_secret:
            context = {"record": game, "time_left": time_left()}
            return render(request, "cards/secret.html", context)
        return view(request, game)

    return guarded
