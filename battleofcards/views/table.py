"""Starting a game, and playing it."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from armies.lookups import SignedInRequest
from armies.models import Commander
from battleofcards import daily, deals, lesson, services
from battleofcards.display import Board, sample_hand
from battleofcards.forms import NewGameForm, step_in
from battleofcards.live import LiveGame, replay
from battleofcards.models import CardGame
from battleofcards.narration import move_label
from battleofcards.ownership import own_games
from battleofcards.sessions import session_of
from battleofcards.wording import explain_hint
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import TooManyRequestsError, throttle
from rules.cards import BATTLE, parse_move
from rules.cards.errors import MalformedError


@never_cache
def table(request: HttpRequest) -> HttpResponse:
    asks_cost = request.POST.get("hint") == "ask" and session_of(request).game is not None
    if request.method == "POST" and not asks_cost:
        return _answer_move(request, notice=_act(request))
    if not (game := session_of(request).game):
        return _new_game_page(request, NewGameForm())
    template = "cards/_play.html" if asks_cost and HtmxDetails(request) else "cards/table.html"
    return render(request, template, _table_context(request, game) | {"warned": asks_cost})


@never_cache
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        game = session_of(request).game
        return _new_game_page(request, NewGameForm(initial={"rules": game.rules} if game else None))
    form = NewGameForm(request.POST)
    if not form.is_valid():
        return _new_game_page(request, form)
    rules, winnable = form.cleaned_data["rules"], form.cleaned_data["winnable"]
    origin = CardGame.Origin.WINNABLE if winnable else CardGame.Origin.RANDOM
    return start_game(
        request,
        lambda: deals.proven_deal(rules) if winnable else deals.random_deal(rules),
        is_same=lambda game: (game.rules, game.origin, game.step) == (rules.key, origin, 0),
    )


@require_POST
@login_required
def resume(request: SignedInRequest) -> HttpResponse:
    services.resume(session_of(request), request.user)
    return redirect("cards:table")


def start_game(
    request: HttpRequest, deal: Callable[[], deals.Deal], is_same: Callable[[LiveGame], bool]
) -> HttpResponse:
    """`is_same` knows the game that this very request has started already, as by a double click."""
    session, abandon = session_of(request), request.POST.get("abandon", "")
    player = request.user if isinstance(request.user, Commander) else None
    try:
        services.check_free_to_start(session, abandon)
        throttle(request, "deal")
        services.start(session, player, deal(), abandon)
    except services.GameInProgressError as error:
        if not is_same(error.game):
            asked = {name: request.POST.get(name) for name in ("rules", "winnable", "step")}
            context = {"game": error.game, "board": Board(error.game.history), "asked": asked}
            return render(request, "cards/abandon.html", context)
    return redirect("cards:table")


def lesson_page(request: HttpRequest) -> HttpResponse:
    moves = [move for move, _words in lesson.STEPS]
    step = step_in(request.GET, last=len(moves))
    if moves[step : step + 1] == [request.GET.get("move")]:
        step += 1
    next_move, words = lesson.STEPS[step] if step < len(moves) else (None, lesson.FAREWELL)
    history = replay(BATTLE.key, lesson.DECK, " ".join(moves[:step]))
    board = Board(history, parse_move(next_move) if next_move else None)
    context = {"board": board, "step": step, "steps": len(moves), "words": words}
    return render(request, "cards/lesson.html", context)


def _act(request: HttpRequest) -> str:
    """Does what the table's form asks. Returns why not, if it couldn't."""
    session, form = session_of(request), request.POST
    try:
        stamp = services.Stamp(form.get("game", ""), int(form.get("step", "")))
    except ValueError:
        stamp = services.Stamp("", 0)
    try:
        if "undo" in form:
            services.undo(session, stamp)
        elif "hint" in form:
            throttle(request, "hint")
            services.hint(session, stamp)
        else:
            services.play(session, stamp, parse_move(form.get("move", "")))
    except RefusedError as refusal:
        return refusal.message
    except MalformedError:
        return _("That is not a move.")
    except TooManyRequestsError:
        return _("The coach needs a minute's rest. Ask again soon.")
    return ""


def _answer_move(request: HttpRequest, notice: str) -> HttpResponse:
    """htmx gets the new table at once; a plain form, by a redirect that makes reloading safe."""
    if not HtmxDetails(request):
        if notice:
            messages.info(request, notice)
        return redirect("cards:table")
    if game := session_of(request).game:
        return render(
            request, "cards/_play.html", _table_context(request, game) | {"notice": notice}
        )
    return HttpResponseClientRedirect(request.path)


def _table_context(request: HttpRequest, game: LiveGame) -> dict[str, Any]:
    hinted_move = parse_move(game.hint["move"]) if game.hint else None
    context: dict[str, Any] = {
        "game": game,
        "hint": None,
        "origin": str(CardGame.Origin(game.origin).label),
        "hint_costs": _hint_costs(game),
        "warned": False,
        "board": Board(game.history, hinted_move, game.out_of_skips),
    }
    if game.hint and hinted_move:
        context["hint"] = game.hint | {
            "label": move_label(game.history.game.rules, hinted_move),
            "why": explain_hint(game.hint["reason"], hinted_move),
        }
    if not game.in_progress:
        context["has_parked"] = own_games(request).parked().exists()
        context["winnable"] = game.origin == CardGame.Origin.WINNABLE
        record = context["record"] = CardGame.objects.filter(token=game.token).first()
        context["place"] = record and daily.place_of(record)
    return context


def _hint_costs(game: LiveGame) -> str:
    """What the game could still earn, and a hint would give up."""
    if game.hinted:
        return ""
    if game.origin == CardGame.Origin.DAILY:
        ranked = CardGame.objects.filter(token=game.token, first_attempt=True, daily=daily.today())
        return "place" if ranked.exists() else ""
    return "gold" if game.origin in CardGame.UNSEEN else ""


def _new_game_page(request: HttpRequest, form: NewGameForm) -> HttpResponse:
    game = session_of(request).game
    context = {
        "form": form,
        "hand": sample_hand(),
        "has_parked": own_games(request).parked().exists(),
        "game": game if game and game.in_progress else None,
    }
    return render(request, "cards/new.html", context)
