from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from armies.views.access import SignedInRequest, commander_of
from battles.display.attack import offer_revenge
from battles.display.report import Story
from battles.display.report_list import summarise
from battles.models import Battle, Report
from battles.queries.matchups import revenge_for
from battles.services.reports import mark_read
from heroes_lib.paging import paginate
from heroes_lib.throttle import within_limit


@login_required
def report_list(request: SignedInRequest) -> HttpResponse:
    page = paginate(request, Battle.objects.of(request.user).for_lists())
    summaries = [summarise(battle, request.user) for battle in page]
    return render(request, "battles/reports.html", {"page": page, "summaries": summaries})


@require_POST
@login_required
def mark_all_read(request: SignedInRequest) -> HttpResponse:
    mark_read(request.user)
    return redirect("battles:reports")


def report(request: HttpRequest, token: str) -> HttpResponse:
    """Open to anyone who has been given its address."""
    battle = get_object_or_404(Battle, token=token)
    reader, side = commander_of(request), battle.side_of(request.user.pk)
    summary = revenge = None
    if side and reader:
        summary = summarise(battle, reader)
        if summary.unread:
            reader.unread_reports = mark_read(reader, battle)
        matchup = revenge_for(reader, battle) if summary.can_avenge else None
        if matchup and within_limit(request, "forecast"):
            revenge = offer_revenge(matchup)
    context = {
        "battle": battle,
        "story": Story(Report.from_json(battle.report), side),
        "summary": summary,
        "revenge": revenge,
        "share_url": request.build_absolute_uri(battle.get_absolute_url()),
    }
    return render(request, "battles/report.html", context)
