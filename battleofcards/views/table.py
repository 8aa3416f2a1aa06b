"""The game in progress. Its form has one address, and its buttons choose the action."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from battleofcards.display.ending import show_ending
from battleofcards.display.live_game import show_live_game
from battleofcards.display.refusals import BARS, OUT_OF_SKIPS, explain_refusal
from battleofcards.forms import NewGameForm, token_in
from battleofcards.models import CardGame
from battleofcards.services import play, reviews
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import new_game_page
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import within_limit
from heroes_lib.workers import WorkersBusyError
from rules.cards import parse_move
from rules.cards.errors import IllegalMoveError, MalformedError


@never_cache
def table(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return show_table(request)
    if "best" in request.POST:
        return find_best(request)
    if "undo" in request.POST:
        return undo(request)
    if request.POST.get("hint") == "ask":
        return show_table(request, warned=True)
    return hint(request) if "hint" in request.POST else move(request)


def show_table(request: HttpRequest, notice: str = "", warned: bool = False) -> HttpResponse:
    is_swap = request.method == "POST" and HtmxDetails(request)
    if game := session_of(request).game:
        record = CardGame.objects.of(game)
        context = show_live_game(game, record) | {"notice": notice, "warned": warned}
        if record and not game.in_progress:
            site = request.build_absolute_uri("/")
            context |= show_ending(game, record, own_games(request), site)
        return render(request, "cards/_play.html" if is_swap else "cards/table.html", context)
    if is_swap:
        return HttpResponseClientRedirect(request.path)
    return new_game_page(request, NewGameForm())


def move(request: HttpRequest) -> HttpResponse:
    try:
        play.play(session_of(request), _stamp(request), parse_move(request.POST.get("move", "")))
    except MalformedError:
        return _answer(request, _("That is not a move."))
    except IllegalMoveError as error:
        return _answer(request, explain_refusal(BARS[error.bar]))
    except play.OutOfSkipsError:
        return _answer(request, explain_refusal(OUT_OF_SKIPS))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


def undo(request: HttpRequest) -> HttpResponse:
    try:
        play.undo(session_of(request), _stamp(request))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


def hint(request: HttpRequest) -> HttpResponse:
    if not within_limit(request, "hint"):
        return _answer(request, _("The coach needs a minute's rest. Ask again soon."))
    try:
        play.hint(session_of(request), _stamp(request))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


def find_best(request: HttpRequest) -> HttpResponse:
    """For the ending, which asks by itself. So a busy server leaves a button, not an error."""
    record = own_games(request).over().filter(token=token_in(request.POST, "best")).first()
    if record and record.review is None and within_limit(request, "search"):
        with suppress(WorkersBusyError):
            reviews.store_review(record)
            record.refresh_from_db()
    if HtmxDetails(request):
        return render(request, "cards/_best.html", {"record": record, "asked": True})
    return redirect("cards:table")


def _stamp(request: HttpRequest) -> play.Stamp:
    try:
        return play.Stamp(request.POST.get("game", ""), int(request.POST.get("step", "")))
    except ValueError:
        return play.Stamp("", 0)


def _answer(request: HttpRequest, notice: str = "") -> HttpResponse:
    """htmx gets the new table at once; a plain form, by a redirect that makes reloading safe."""
    if HtmxDetails(request):
        return show_table(request, notice=notice)
    if notice:
        messages.info(request, notice)
    return redirect("cards:table")
