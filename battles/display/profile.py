"""A commander's page, as one viewer sees it."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.display.armies import show_armies
from armies.display.grounds import show_ground
from armies.models import Commander, GameSettings, UnitType
from battles.display.fair_play import explain_barrier
from battles.display.ladder import lesson_of, portrait_of
from battles.display.report_list import summarise
from battles.models import Battle
from battles.queries.fair_play import RecentAttacks
from battles.queries.rankings import Rankings
from rules.war.sidelines import Aside, Sidelines

BATTLES_ON_PROFILE = 10
_WHY_UNRANKED = {
    Aside.ADMIN: _("the site's admin"),
    Aside.NO_ARMY: _("no army in the field"),
    Aside.AWAY: _("long away"),
}


def show_profile(commander: Commander, viewer: Commander | None) -> dict[str, Any]:
    game_settings, now = GameSettings.load(), timezone.now()
    fair_play, stationing = game_settings.fair_play, game_settings.stationing
    armies = list(commander.armies.all())
    barrier = fair_play.shield(commander, now)
    if viewer and viewer != commander:
        barrier = RecentAttacks(viewer, fair_play, now).barrier(commander)
    shown = {
        "commander": commander,
        "refusal": explain_barrier(barrier, fair_play),
        "armies": [
            (each, show_ground(army, stationing))
            for army, each in zip(
                armies, show_armies(armies, UnitType.objects.by_key()), strict=True
            )
        ],
    }
    if commander.is_computer:
        lesson = lesson_of(commander, game_settings.enabled_rules)
        return shown | {"lesson": lesson, "portrait": portrait_of(commander)}
    battles = Battle.objects.of(commander).for_lists()[:BATTLES_ON_PROFILE]
    return (
        shown
        | show_place(commander, game_settings.sidelines, has_army=bool(armies))
        | {"summaries": [summarise(each, commander) for each in battles]}
    )


def show_place(commander: Commander, sidelines: Sidelines, *, has_army: bool) -> dict[str, Any]:
    """Their place in the rankings, or why they have none."""
    aside = sidelines.reason(
        is_admin=commander.is_staff,
        has_warriors=has_army or bool(commander.wounded_due_at),
        last_seen=commander.last_seen_at,
        now=timezone.now(),
    )
    if aside:
        return {"place": None, "why_unranked": _WHY_UNRANKED[aside]}
    return {"place": Rankings(sidelines).place_of(commander.rating)}
