"""A link that deals a game's deck blind, and afterwards shows the two games side by side."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from battleofcards.display.challenge import Match, side
from battleofcards.display.sharing import share, title_of
from battleofcards.forms import token_in
from battleofcards.models import CardGame
from battleofcards.queries.challenges import answers_to, own_answer
from battleofcards.services.deals import blind_deal
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import start_game
from heroes_lib.moments import today


@never_cache
def challenge(request: HttpRequest, token: str) -> HttpResponse:
    game = get_object_or_404(
        CardGame.objects.scored().select_related("player"), challenge_token=token
    )
    if own_games(request).filter(pk=game.pk).exists():
        return _show_answers(request, game)
    answer = own_answer(own_games(request), game)
    live = session_of(request).game
    is_here = answer and live and live.token == answer.token and live.in_progress
    if request.method == "POST":
        if answer:
            return redirect("cards:table" if is_here else request.path)
        return start_game(request, lambda: blind_deal(game), lambda live: live.deck == game.deck)
    challenger = side(game, is_own=False)
    context: dict[str, Any] = {"title": title_of(game), "challenger": challenger, "answer": answer}
    context["is_ranked"] = game.daily_id == today() and request.user.is_authenticated and not answer
    if answer and answer.finished_at:
        context["match"] = Match(side(answer, is_own=True), challenger)
    elif answer and not is_here:
        context["waiting"] = own_games(request).filter(pk=answer.pk).waiting(besides=live).first()
    return render(request, "cards/challenge.html", context)


def _show_answers(request: HttpRequest, game: CardGame) -> HttpResponse:
    own = side(game, is_own=True)
    answers = [side(answer, is_own=False) for answer in answers_to(game)]
    asked = token_in(request.GET, "game")
    shown = [each for each in answers if each.game.challenge_token == asked] or answers
    context = {
        "title": title_of(game),
        "challenger": own,
        "shared": share(game, request.build_absolute_uri("/")),
        "share_url": request.build_absolute_uri(game.challenge_url),
        "answers": answers,
        "match": Match(own, shown[0]) if shown else None,
    }
    return render(request, "cards/challenge.html", context)
