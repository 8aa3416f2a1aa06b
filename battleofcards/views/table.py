"""The game in progress."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from battleofcards.display.ending import show_ending
from battleofcards.display.live_game import show_live_game
from battleofcards.forms import NewGameForm, stamp_in, token_in
from battleofcards.models import CardGame
from battleofcards.services import play, reviews
from battleofcards.sessions import session_of
from battleofcards.views.access import own_games
from battleofcards.views.new_game import new_game_page
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import within_limit
from heroes_lib.workers import WorkersBusyError


@never_cache
def table(request: HttpRequest) -> HttpResponse:
    """Shows the table, and takes its moves."""
    if request.method != "POST":
        return _show(request)
    try:
        play.move(session_of(request), stamp_in(request.POST), request.POST.get("move", ""))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


@require_POST
def undo(request: HttpRequest) -> HttpResponse:
    try:
        play.undo(session_of(request), stamp_in(request.POST))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


@require_POST
def hint(request: HttpRequest) -> HttpResponse:
    if not within_limit(request, "hint"):
        return _answer(request, _("The coach needs a minute's rest. Ask again soon."))
    try:
        play.hint(session_of(request), stamp_in(request.POST))
    except RefusedError as refusal:
        return _answer(request, refusal.message)
    return _answer(request)


@never_cache
def hint_warning(request: HttpRequest) -> HttpResponse:
    """Where a hint would cost a place, its button leads here first. Nothing changes."""
    return _show(request, warned=True)


@require_POST
def find_best(request: HttpRequest) -> HttpResponse:
    """For the ending, which asks by itself. So a busy server leaves a button, not an error."""
    open_games = own_games(request).over().filter(is_sealed=False)
    record = open_games.filter(token=token_in(request.POST, "game")).first()
    if record and record.review is None and within_limit(request, "search"):
        with suppress(WorkersBusyError):
            reviews.store_review(record)
            record.refresh_from_db()
    if HtmxDetails(request):
        return render(request, "cards/_best.html", {"record": record, "asked": True})
    return redirect("cards:table")


def _show(request: HttpRequest, notice: str = "", warned: bool = False) -> HttpResponse:
    is_swap = request.method == "POST" and HtmxDetails(request)
    if game := session_of(request).game:
        record = CardGame.objects.of(game)
        context = show_live_game(game, record) | {"notice": notice, "warned": warned}
        if record and not game.in_progress:
            site = request.build_absolute_uri("/")
            context |= show_ending(game, record, own_games(request), site)
        return render(request, "cards/_play.html" if is_swap else "cards/table.html", context)
    if is_swap:
        return HttpResponseClientRedirect(reverse("cards:table"))
    return new_game_page(request, NewGameForm())


def _answer(request: HttpRequest, notice: str = "") -> HttpResponse:
    """htmx gets the new table at once; a plain form, by a redirect that makes reloading safe."""
    if HtmxDetails(request) and session_of(request).game:
        return _show(request, notice)
    if notice:
        messages.info(request, notice)
    if HtmxDetails(request):
        return HttpResponseClientRedirect(reverse("cards:table"))
    return redirect("cards:table")
