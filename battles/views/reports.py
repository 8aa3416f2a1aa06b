from typing import cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from armies.lookups import SignedInRequest
from armies.models import Commander
from battles import services
from battles.models import Battle
from battles.reports import Report
from battles.story import Story
from battles.summaries import summarise
from battles.views.revenge import counterattack
from heroes_lib.paging import paginate


@login_required
def report_list(request: SignedInRequest) -> HttpResponse:
    page = paginate(request, Battle.objects.of(request.user).for_lists())
    summaries = [summarise(battle, request.user) for battle in page.items]
    return render(request, "battles/reports.html", {"page": page, "summaries": summaries})


@require_POST
@login_required
def mark_all_read(request: SignedInRequest) -> HttpResponse:
    services.mark_read(request.user)
    return redirect("battles:reports")


def report(request: HttpRequest, token: str) -> HttpResponse:
    """Open to anyone who has been given its address."""
    battle = get_object_or_404(Battle, token=token)
    reader, side = request.user, battle.side_of(request.user.pk)
    summary = revenge = None
    if side and isinstance(reader, Commander):
        summary = summarise(battle, reader)
        if summary.unread:
            reader.unread_reports = services.mark_read(reader, battle)
        if summary.can_avenge:
            revenge = counterattack(cast(SignedInRequest, request), battle)
    context = {
        "battle": battle,
        "story": Story(Report.from_json(battle.report), side),
        "summary": summary,
        "revenge": revenge,
        "share_url": request.build_absolute_uri(battle.get_absolute_url()),
    }
    return render(request, "battles/report.html", context)
