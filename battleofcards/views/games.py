"""Stored games: history, replays and reviews. Whoever has a game's address can open it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import csrf_exempt

from battleofcards.display.review import ShownReview
from battleofcards.display.statistics import statistics
from battleofcards.display.table import Board
from battleofcards.forms import step_in
from battleofcards.models import RULE_SET_NAMES, CardGame, replay
from battleofcards.services import deals, reviews
from battleofcards.views.access import own_games, with_open_game
from battleofcards.views.new_game import start_game
from heroes_lib.paging import paginate
from heroes_lib.throttle import throttle
from rules.cards import BATTLE


def history(request: HttpRequest) -> HttpResponse:
    games = own_games(request).over()
    rules = request.GET.get("rules", "").strip().lower()
    if rules not in RULE_SET_NAMES:
        rules = games.values_list("rules", flat=True).first() or BATTLE.key
    games = games.filter(rules=rules)
    context = {
        "rule_sets": RULE_SET_NAMES,
        "rules": rules,
        "statistics": statistics(games),
        "page": paginate(request, games.defer("review", "deck", "moves")),
    }
    return render(request, "cards/history.html", context)


@with_open_game
def watch(request: HttpRequest, game: CardGame) -> HttpResponse:
    best = game.review["best"] if game.review and request.GET.get("line") == "best" else None
    line = replay(game.rules, game.deck, best["moves"]) if best else game.history
    step = step_in(request.GET, last=len(line.steps))
    context = {
        "record": game,
        "best": best,
        "board": Board(line.until(step), line.moves[step] if step < len(line.steps) else None),
        "step": step,
        "steps": len(line.steps),
        "share_url": request.build_absolute_uri(game.get_absolute_url()),
    }
    return render(request, "cards/replay.html", context)


@with_open_game
def play_again(request: HttpRequest, game: CardGame) -> HttpResponse:
    if request.method != "POST":
        return redirect(game)
    # A finished game's last position has no move left to try.
    last = len(game.history.steps) - (game.status != CardGame.Status.ABANDONED)
    deal = deals.known_deal(game, step_in(request.POST, last))
    return start_game(
        request,
        lambda: deal,
        is_same=lambda live: (live.deck, live.moves, live.step) == (deal.deck, deal.moves, 0),
    )


# Anyone may ask for a review, with cookies or without, and it changes nothing of theirs.
@csrf_exempt
@with_open_game
def review(request: HttpRequest, game: CardGame) -> HttpResponse:
    if request.method == "POST":
        if game.review is None:
            throttle(request, "search")
            reviews.store_review(game)
        return redirect("cards:review", game.token)
    shown = game.review and ShownReview(game, game.review)
    return render(request, "cards/review.html", {"record": game, "review": shown})
