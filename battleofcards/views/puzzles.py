"""Puzzles. The position is in the address and the moves are in the form, so no try is stored."""

from contextlib import suppress

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from armies.models import Commander, GameSettings
from battleofcards.display.puzzles import PuzzlePage, address_of
from battleofcards.models import RULE_SET_NAMES, Puzzle, PuzzleProgress
from battleofcards.queries.puzzles import grades_running_out, measured_grade, progress_of
from battleofcards.refusals import refusing_bad_moves
from battleofcards.services import puzzles
from battleofcards.sessions import session_of
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import throttle, within_limit
from heroes_lib.workers import WorkersBusyError
from rules.cards import parse_move, parse_moves
from rules.cards.errors import MalformedError
from rules.cards.puzzles.attempt import Attempt
from rules.cards.puzzles.codes import code_of, read_code

#: Donsol allows skipping for ever, but an address must end somewhere.
MAX_MOVES = 100


@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    progress = _progress(request)
    enabled = GameSettings.load().enabled_card_rules
    wishes = (request.GET.get("rules", "").strip().lower(), progress.rules)
    rules = next((key for key in wishes if key in enabled), enabled[0])
    if ready := Puzzle.objects.new_to(progress, rules, progress.level).first():
        return redirect(ready)
    throttle(request, "search")
    return redirect(puzzles.stock(rules, progress.level))


@never_cache
def puzzle(request: HttpRequest, code: str) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    attempt, hinted, notice = _puzzle_or_404(code), "hint" in sent, ""
    try:
        with refusing_bad_moves():
            attempt = attempt.play_all(parse_moves(sent.get("moves", ""))[:MAX_MOVES])
            if "move" in sent and not hinted:
                attempt = attempt.play_all([parse_move(sent.get("move", ""))])
    except RefusedError as refusal:
        notice = refusal.message
    if "undo" in sent:
        attempt = attempt.one_move_back()

    if request.method == "POST":
        if hinted or attempt.is_over:
            if not request.session.session_key:
                throttle(request, "guest_deal")
            code = code_of(attempt.history.start)
            puzzles.count_try(session_of(request), _player(request), code, solved=attempt.is_solved)
        if not HtmxDetails(request):
            if notice:
                messages.info(request, notice)
            return redirect(address_of(attempt, hinted=hinted))
    return _show(request, attempt, hinted, notice)


@require_POST
def restock(request: HttpRequest, code: str) -> HttpResponse:
    """Sent by a puzzle's page while the player thinks, so that the next one is ready."""
    rules = _puzzle_or_404(code).history.start.rules.key
    with suppress(WorkersBusyError):
        for grade in grades_running_out(_progress(request), rules, in_hand=code):
            if within_limit(request, "search"):
                puzzles.stock(rules, grade)
    return HttpResponse(status=204)


def _show(request: HttpRequest, attempt: Attempt, hinted: bool, notice: str) -> HttpResponse:
    code, progress = code_of(attempt.history.start), _progress(request)
    shelved = Puzzle.objects.filter(code=code).first()
    page = PuzzlePage(attempt, shelved.grade if shelved else measured_grade(code), progress, hinted)
    context = {"puzzle": page, "board": page.board, "notice": notice}
    if HtmxDetails(request):
        return render(request, "cards/puzzles/_play.html", context)
    context |= {
        "code": code,
        "rule_sets": {key: RULE_SET_NAMES[key] for key in GameSettings.load().enabled_card_rules},
        "share_url": request.build_absolute_uri(page.url),
        "is_running_out": grades_running_out(progress, page.rules, in_hand=code),
    }
    return render(request, "cards/puzzles/puzzle.html", context)


def _puzzle_or_404(code: str) -> Attempt:
    with suppress(MalformedError):
        attempt = Attempt.at(read_code(code))
        if attempt.prover.only_move(attempt.history.start):
            return attempt
    raise Http404


def _player(request: HttpRequest) -> Commander | None:
    return request.user if request.user.is_authenticated else None


def _progress(request: HttpRequest) -> PuzzleProgress:
    return progress_of(request.session, _player(request))
