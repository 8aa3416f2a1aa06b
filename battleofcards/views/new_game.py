from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.views.access import player_of
from armies.views.access import commander_of
from battleofcards.display.stakes import cost_of_giving_up
from battleofcards.display.table import Board, sample_hand
from battleofcards.forms import NewGameForm, token_in
from battleofcards.models import CardGame, LiveGame
from battleofcards.services import accounts, deals, play
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import throttle

#: What a request for a deal may carry, to be sent again once the player agrees to give up a game.
_DEAL_FIELDS = ("rules", "difficulty", "winnable", "line", "step")


@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return new_game_page(request, NewGameForm(like=session_of(request).game))
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return new_game_page(request, form)
    rules, difficulty = form.cleaned_data["rules"], form.cleaned_data["difficulty"]
    proven = difficulty or form.cleaned_data["winnable"]
    origin = difficulty or (CardGame.Origin.WINNABLE if proven else CardGame.Origin.RANDOM)
    return start_game(
        request,
        lambda: deals.proven_deal(rules, difficulty) if proven else deals.random_deal(rules),
        is_same=lambda game: (game.rules, game.origin, game.step) == (rules.key, origin, 0),
    )


@require_POST
def resume(request: HttpRequest) -> HttpResponse:
    try:
        if token := token_in(request.POST, "game"):
            accounts.take_up(session_of(request), player_of(request), token)
        else:
            accounts.resume(session_of(request), player_of(request))
    except RefusedError as refusal:
        messages.info(request, refusal.message)
    return redirect("cards:table")


def start_game(
    request: HttpRequest, deal: Callable[[], deals.Deal], is_same: Callable[[LiveGame], bool]
) -> HttpResponse:
    """`is_same` knows the game that this very request has started already, as by a double click."""
    session, abandon = session_of(request), request.POST.get("abandon", "")
    commander = commander_of(request)
    try:
        play.check_free_to_start(session, abandon)
        throttle(request, "deal")
        if commander is None:
            throttle(request, "guest_deal")
        play.start(session, commander, deal(), abandon)
    except play.GameInProgressError as error:
        if not is_same(error.game):
            asked = {name: request.POST.get(name) for name in _DEAL_FIELDS}
            context = _giving_up(error.game) | {"board": Board(error.game.history), "asked": asked}
            return render(request, "cards/abandon.html", context)
    except RefusedError as refusal:
        messages.info(request, refusal.message)
        return redirect("cards:new")
    return redirect("cards:table")


def new_game_page(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    game = session_of(request).game
    context = {
        "form": form,
        "hand": sample_hand(),
        "waiting": own_games(request).waiting(besides=game).first(),
    }
    if game and game.in_progress:
        context |= _giving_up(game)
    return render(request, "cards/new.html", context)


def _giving_up(game: LiveGame) -> dict[str, Any]:
    return {"game": game, "cost": cost_of_giving_up(game, CardGame.objects.of(game))}
