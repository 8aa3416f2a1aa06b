"""What members see of rounds that are over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from circles.display.pair import Pair
from circles.display.reveal import Reveal
from circles.display.standings import ContestTable, past_winners
from circles.models import Contest
from circles.services.attempts import mark_seen
from circles.views.access import own_round, own_seat, up_to_date
from heroes_lib.database import if_writable
from heroes_lib.paging import paginate


@require_safe
@never_cache
def reveal(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = own_round(request, round_id)
    progress = up_to_date(member.circle)
    if not round.is_scored:
        member, round = own_round(request, round_id)
    if not round.is_scored:
        return redirect(member.circle)
    shown = Reveal(round, member, progress.open_round)
    with if_writable():
        mark_seen(member, round)
    return render(request, "circles/reveal.html", {"reveal": shown, "circle": member.circle})


@require_safe
@never_cache
def pair(request: HttpRequest, round_id: int) -> HttpResponse:
    """Only once the round is over, as a game that is shown gives its deck away."""
    member, round = own_round(request, round_id)
    if not round.is_scored or round.attempts.count() < 2:
        return redirect(round)
    shown = Pair(round, member, request.GET.get("a", ""), request.GET.get("b", ""))
    return render(request, "circles/pair.html", {"pair": shown, "circle": member.circle})


@require_safe
@never_cache
def contest(request: HttpRequest, contest_id: int) -> HttpResponse:
    contest = get_object_or_404(Contest, pk=contest_id)
    member = own_seat(request, circle=contest.circle_id)
    context = {
        "circle": member.circle,
        "table": ContestTable(contest, member),
        "page": paginate(request, past_winners(member.circle)),
    }
    return render(request, "circles/contest.html", context)
