"""A commander's page, as one viewer sees it."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.display.armies import show_armies
from armies.display.grounds import show_ground
from armies.models import Commander, GameSettings, UnitType
from battles.display.ladder import lesson_of, portrait_of
from battles.display.refusals import explain_refusal
from battles.display.report_list import summarise
from battles.models import Battle
from battles.queries.rankings import Rankings
from rules.war.activity import Activity, Inactive
from rules.war.shields import Reason, Refusal, shield_of

BATTLES_ON_PROFILE = 10
_WHY_UNRANKED = {
    Inactive.ADMIN: _("the site's admin"),
    Inactive.NO_ARMY: _("no army in the field"),
    Inactive.AWAY: _("long away"),
}


def show_profile(commander: Commander, viewer: Commander | None) -> dict[str, Any]:
    game_settings, now = GameSettings.load(), timezone.now()
    stationing, shield = game_settings.stationing, shield_of(commander, now)
    armies = list(commander.armies.standing())
    shown = {
        "commander": commander,
        "refusal": explain_refusal(Refusal(Reason.SHIELD, shield) if shield else None),
        "armies": [
            (each, show_ground(army, stationing))
            for army, each in zip(
                armies, show_armies(armies, UnitType.objects.by_key()), strict=True
            )
        ],
    }
    if commander.is_computer:
        lesson = lesson_of(armies[0], stationing) if armies else ""
        return shown | {"lesson": lesson, "portrait": portrait_of(commander)}
    battles = Battle.objects.of(commander).for_lists()[:BATTLES_ON_PROFILE]
    return (
        shown
        | show_place(commander, game_settings.activity)
        | {"summaries": [summarise(each, commander) for each in battles]}
    )


def show_place(commander: Commander, activity: Activity) -> dict[str, Any]:
    """Their place in the rankings, or why they have none."""
    why = activity.why_inactive(
        is_admin=commander.is_staff,
        has_army=commander.has_army,
        last_seen=commander.last_seen_at,
        now=timezone.now(),
    )
    if why:
        return {"place": None, "why_unranked": _WHY_UNRANKED[why]}
    return {"place": Rankings(activity).place_of(commander.rating)}
