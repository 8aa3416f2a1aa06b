from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from armies.display.grounds import GROUNDS
from armies.views.access import SignedInRequest, commander_of
from battles.display.aftermath import is_seen, show_aftermath, show_way_on
from battles.display.report import Story
from battles.display.report_list import summarise
from battles.models import Battle
from battles.queries.campaign import campaign_of
from battles.services.reports import mark_read
from heroes_lib.database import if_writable
from heroes_lib.paging import paginate
from rules.war import Side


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
    story = Story(battle.read_report(), side)
    context = {
        "battle": battle,
        "story": story,
        "ground": GROUNDS[story.report.rules],
        "is_seen": is_seen(battle, side),
        "share_url": request.build_absolute_uri(battle.get_absolute_url()),
    }
    if side and reader:
        context |= show_aftermath(battle, reader)
        if battle.against_computer:
            context |= show_way_on(battle, campaign_of(reader))
        if side is Side.DEFENDER and battle.unread:
            with if_writable():
                reader.unread_reports = mark_read(reader, battle)
    return render(request, "battles/report.html", context)
