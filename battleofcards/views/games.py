"""Stored games: history, replays and reviews. Whoever has a game's address can open it."""

from django.http import HttpRequest, HttpResponse, QueryDict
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
from rules.cards import BATTLE, Status
from rules.cards.history import History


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
    line = _line_in(request.GET, game)
    step = step_in(request.GET, last=len(line.steps))
    shown = _review_of(request, game) if request.GET.get("line") == "better" else None
    mistake = shown and shown.mistake_at(step)
    next_move = line.moves[step] if step < len(line.steps) else None
    best = game.review["best"] if game.review and request.GET.get("line") == "best" else None
    context = {
        "record": game,
        "best": best,
        "mistake": mistake,
        "board": mistake.board if mistake else Board(line.until(step), next_move),
        "step": step,
        # A mistake is shown before it is made, under its own number.
        "move_number": step + 1 if mistake else step,
        "steps": len(line.steps),
        "is_own": _is_own(request, game),
        "share_url": request.build_absolute_uri("?line=best" if best else request.path),
    }
    return render(request, "cards/replay.html", context)


@with_open_game
def play_again(request: HttpRequest, game: CardGame) -> HttpResponse:
    if request.method != "POST":
        return redirect(game)
    line = _line_in(request.POST, game)
    # A finished game's last position has no move left to try.
    last = len(line.steps) - (line.game.status is not Status.PLAYING)
    deal = deals.known_deal(game, line.moves[: step_in(request.POST, last)])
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
    context = {"record": game, "review": _review_of(request, game)}
    return render(request, "cards/review.html", context)


def _line_in(query: QueryDict, game: CardGame) -> History:
    """The game as it was played, or the best line of its review."""
    if game.review and query.get("line") == "best":
        return replay(game.rules, game.deck, game.review["best"]["moves"])
    return game.history


def _review_of(request: HttpRequest, game: CardGame) -> ShownReview | None:
    return ShownReview(game, game.review, _is_own(request, game)) if game.review else None


def _is_own(request: HttpRequest, game: CardGame) -> bool:
    return own_games(request).filter(pk=game.pk).exists()
