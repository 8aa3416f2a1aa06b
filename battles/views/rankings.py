from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone

from armies.display.armies import show_armies
from armies.models import Commander, GameSettings, UnitType
from armies.services.catching_up import catch_up
from armies.views.access import commander_of
from battles.display.campaign import portrait_of
from battles.display.profile import WHY_UNRANKED
from battles.display.refusals import explain_refusal
from battles.display.report_list import summarise
from battles.models import Battle
from battles.queries.rankings import Rankings
from rules.war.activity import Activity
from rules.war.shields import Reason, Refusal, shield_of

BATTLES_ON_PROFILE = 10


def ranking_list(request: HttpRequest) -> HttpResponse:
    viewer, activity = commander_of(request), GameSettings.load().activity
    rankings = Rankings(activity)
    if viewer and "me" in request.GET and "page" not in request.GET:
        page = rankings.page_around(viewer)
    else:
        page = rankings.page(request.GET.get("page"))
    context = {"page": page, "rows": rankings.with_places(page), "activity": activity}
    if viewer:
        context["own"] = _place(viewer, activity)
    return render(request, "battles/rankings.html", context)


def profile(request: HttpRequest, commander_id: int) -> HttpResponse:
    commander = get_object_or_404(Commander, pk=commander_id, is_active=True)
    catch_up(commander)
    game_settings, shield = GameSettings.load(), shield_of(commander, timezone.now())
    armies = commander.armies.standing().prefetch_related("troops")
    context = {
        "commander": commander,
        "portrait": portrait_of(commander),
        "refusal": shield and explain_refusal(Refusal(Reason.SHIELD, shield)),
        "armies": show_armies(armies, UnitType.objects.by_key(), game_settings.stationing),
    }
    if not commander.is_computer:
        battles = Battle.objects.of(commander).for_lists()[:BATTLES_ON_PROFILE]
        context |= _place(commander, game_settings.activity)
        context["summaries"] = [summarise(battle, commander) for battle in battles]
    return render(request, "battles/profile.html", context)


def _place(commander: Commander, activity: Activity) -> dict[str, Any]:
    """Their place in the rankings, or why they have none."""
    why = activity.why_inactive(
        is_admin=commander.is_staff,
        has_army=commander.has_army,
        last_seen=commander.last_seen_at,
        now=timezone.now(),
    )
    if why:
        return {"place": None, "why_unranked": WHY_UNRANKED[why]}
    return {"place": Rankings(activity).place_of(commander.rating)}
