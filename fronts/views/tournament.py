from datetime import date
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from armies.models import GameSettings
from armies.views.access import SignedInRequest, commander_of
from fronts.display.planning import show_plan, troops_of
from fronts.forms import PlanForm
from fronts.models.tournament import Entry, SeasonScore, Tournament
from fronts.queries.tournament import (
    last_settled_day,
    place_in_season,
    season_table,
    table_of,
    tournament_of,
    with_places,
)
from fronts.services.tournament import enter, refuse_if_closed
from fronts.views import planning
from heroes_lib.moments import time_left, today
from heroes_lib.paging import paginate
from heroes_lib.refusals import RefusedError
from heroes_lib.throttle import throttle
from rules.war.fronts import Plan


@require_safe
def todays(request: HttpRequest) -> HttpResponse:
    return redirect("fronts:tournament", today())


@require_safe
def tournament(request: HttpRequest, day: date) -> HttpResponse:
    if not (tournament := tournament_of(day)) and day < today():
        return render(request, "fronts/tournament.html", {"day": day})
    tournament, commander = tournament or _find(day), commander_of(request)
    own = commander.entries.filter(tournament_id=day).first() if commander else None
    if tournament.settled_at:
        return _table_page(request, tournament, own)
    if commander and not own and day == today():
        form = planning.drafted_form(request, tournament.army, tournament.get_absolute_url())
        return _planning_page(request, tournament, form)
    context = _facts(tournament) | {"own": own, "own_plan": own and _shown(tournament, own)}
    return render(request, "fronts/tournament.html", context)


@require_POST
@login_required
def draft(request: SignedInRequest, day: date) -> HttpResponse:
    if day < today():
        return redirect("fronts:tournament", day)
    tournament = _find(day)
    return planning.keep_draft(request, tournament.army, tournament.get_absolute_url())


@require_POST
@login_required
def seal(request: SignedInRequest, day: date) -> HttpResponse:
    throttle(request, "war")
    try:
        refuse_if_closed(day)
        tournament = _find(day)
        if not (form := PlanForm(tournament.army, request.POST)).is_valid():
            return _planning_page(request, tournament, form)
        enter(tournament, request.user, form.plan)
    except RefusedError as refusal:
        return planning.refused(request, refusal, Tournament(day=today()).get_absolute_url())
    planning.drop_draft(request, tournament.get_absolute_url())
    return redirect(tournament)


@require_safe
def season(request: HttpRequest, day: date | None = None) -> HttpResponse:
    """The month that the day falls in."""
    this_month = today().replace(day=1)
    if (month := day.replace(day=1) if day else this_month) > this_month:
        raise Http404
    scores, commander = season_table(month), commander_of(request)
    own = commander and scores.filter(commander=commander).first()
    earlier = SeasonScore.objects.filter(season__lt=month).order_by("-season")
    context = {
        "month": month,
        "page": (page := paginate(request, scores)),
        "rows": with_places(page, page.start_index()),
        "own": own,
        "own_place": own and place_in_season(own),
        "earlier": earlier.values_list("season", flat=True).first(),
    }
    return render(request, "fronts/season.html", context)


def _find(day: date) -> Tournament:
    if not (tournament := tournament_of(day)):
        raise Http404
    return tournament


def _facts(tournament: Tournament) -> dict[str, Any]:
    return {
        "tournament": tournament,
        "day": tournament.day,
        "is_open": tournament.day == today(),
        "troops": troops_of(tournament.army.warriors, tournament.army),
        "entered": Entry.objects.filter(tournament_id=tournament.day, struck_for="").count(),
        "game": GameSettings.load(),
        "time_left": time_left(),
        "last_day": last_settled_day(),
    }


def _shown(tournament: Tournament, entry: Entry) -> Any:
    return show_plan(Plan.from_record(tournament.army.warriors, entry.plan), tournament.army)


def _planning_page(request: HttpRequest, tournament: Tournament, form: PlanForm) -> HttpResponse:
    template, address = "fronts/tournament_plan.html", tournament.get_absolute_url()
    return planning.planning_page(request, template, form, address, **_facts(tournament))


def _table_page(request: HttpRequest, tournament: Tournament, own: Entry | None) -> HttpResponse:
    page = paginate(request, table_of(tournament))
    earlier = Tournament.objects.filter(day__lt=tournament.day).values_list("day", flat=True)
    context = {
        "tournament": tournament,
        "page": page,
        "rows": [(entry, _shown(tournament, entry)) for entry in page],
        "own": own,
        "earlier": earlier.first(),
    }
    return render(request, "fronts/table.html", context)
