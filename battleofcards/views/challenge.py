"""A link that deals a game's deck blind, and afterwards shows everyone who has played it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from battleofcards.display.challenge import Match, side
from battleofcards.display.sharing import share, title_of
from battleofcards.forms import token_in
from battleofcards.models import CardGame
from battleofcards.queries.challenges import challenges, own_game_on, standings
from battleofcards.services.challenges import note_visit
from battleofcards.services.deals import blind_deal
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import start_game
from heroes_lib.moments import today
from heroes_lib.paging import paginate


@never_cache
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    game = get_object_or_404(challenges(), challenge_token=token)
    own = own_game_on(own_games(request), game)
    if own is None and request.method == "POST":
        return start_game(request, lambda: blind_deal(game), lambda live: live.deck == game.deck)
    if own:
        note_visit(game, own)
    if request.method == "POST":
        is_here = own and not own.finished_at and _is_live(request, own)
        return redirect("cards:table" if is_here else request.path)
    if own and own.finished_at:
        return _show_results(request, game, own)
    context = {
        "title": title_of(game),
        "challenger": side(game, is_own=False),
        "is_ranked": game.daily_id == today() and request.user.is_authenticated and not own,
        "own": own,
        "is_elsewhere": own and not _is_live(request, own),
    }
    return render(request, "cards/challenge.html", context)


def _is_live(request: HttpRequest, game: CardGame) -> bool:
    live = session_of(request).game
    return live is not None and live.token == game.token


def _show_results(request: HttpRequest, game: CardGame, own: CardGame) -> HttpResponse:
    """The reader's game stands beside the one that they picked, the challenge or the best."""
    everyone = standings(game)
    others = everyone.exclude(pk=own.pk)
    asked = others.filter(challenge_token=token_in(request.GET, "game")).first()
    other = asked or (others.first() if own == game else game)
    page = paginate(request, everyone)
    context = {
        "title": title_of(game),
        "challenger": side(game, is_own=own == game),
        "page": page,
        "sides": [side(each, is_own=each == own) for each in page],
        "match": other
        and Match(side(own, is_own=True), side(other, is_own=False), not game.is_secret),
        "shared": own == game and share(game, request.build_absolute_uri("/")),
        "share_url": request.build_absolute_uri(game.challenge_url),
    }
    return render(request, "cards/challenge_results.html", context)
