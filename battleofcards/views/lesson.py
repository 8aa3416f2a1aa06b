"""Learning the game: the lesson and the rules."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from armies.models import GameSettings
from battleofcards.display import lesson
from battleofcards.display.rule_sets import compare_rule_sets
from battleofcards.display.table import Board
from battleofcards.forms import step_in
from battleofcards.models import replay
from rules.cards import BATTLE, parse_move


def lesson_page(request: HttpRequest) -> HttpResponse:
    moves = [move for move, _words in lesson.STEPS]
    step = step_in(request.GET, last=len(moves))
    if moves[step : step + 1] == [request.GET.get("move")]:
        step += 1
    next_move, words = lesson.STEPS[step] if step < len(moves) else (None, lesson.FAREWELL)
    history = replay(BATTLE.key, lesson.DECK, " ".join(moves[:step]))
    board = Board(history, parse_move(next_move) if next_move else None)
    context = {"board": board, "step": step, "steps": len(moves), "words": words}
    # Whoever came from a challenge or a round goes back to it.
    back = request.GET.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        context["back"] = back
    return render(request, "cards/lesson.html", context)


@require_safe
def rules_page(request: HttpRequest) -> HttpResponse:
    context = compare_rule_sets(GameSettings.load().enabled_card_rules)
    return render(request, "cards/rules.html", context)
