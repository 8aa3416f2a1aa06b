"""Taking one's turn at a round. The games' own pages do the rest."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.views.access import player_of
from battleofcards.sessions import session_of
from circles.models import Member, Round
from circles.services import attempts
from circles.views.access import own_round, showing_refusals
from fronts.forms import PlanForm
from fronts.models.wars import WarArmy
from fronts.views import planning
from rules.circles.programmes import Game


@require_POST
def play(request: HttpRequest, round_id: int) -> HttpResponse:
    return begin(request, *own_round(request, round_id))


def begin(request: HttpRequest, member: Member, round: Round) -> HttpResponse:
    if round.game == Game.FRONTS:
        return redirect(round.plan_url)
    with showing_refusals(request):
        if round.game == Game.MARCH:
            return redirect(attempts.play_march(player_of(request), member, round))
        attempts.play_cards(session_of(request), player_of(request), member, round)
        return redirect("cards:table")
    return redirect(round)


@require_safe
@never_cache
def plan(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = own_round(request, round_id)
    form = planning.drafted_form(request, _army_of(round), round.plan_url)
    if not round.is_open or round.attempts.filter(member=member).exists():
        return redirect(round)
    return _planning_page(request, member, round, form)


@require_POST
def draft(request: HttpRequest, round_id: int) -> HttpResponse:
    _member, round = own_round(request, round_id)
    return planning.keep_draft(request, _army_of(round), round.plan_url)


@require_POST
def seal(request: HttpRequest, round_id: int) -> HttpResponse:
    member, round = own_round(request, round_id)
    if not (form := PlanForm(_army_of(round), request.POST)).is_valid():
        return _planning_page(request, member, round, form)
    with showing_refusals(request):
        attempts.seal_plan(member, round, form.plan)
    planning.drop_draft(request, round.plan_url)
    return redirect(round)


def _army_of(round: Round) -> WarArmy:
    if not round.army:
        raise Http404
    return round.army


def _planning_page(
    request: HttpRequest, member: Member, round: Round, form: PlanForm
) -> HttpResponse:
    is_first_plan = not member.attempts.filter(round__game=Game.FRONTS).exists()
    context = {"circle": member.circle, "seat": member.pk, "is_first_plan": is_first_plan}
    return planning.planning_page(request, "circles/plan.html", form, round.plan_url, **context)
