"""Other commanders' armies, sized up against one's own."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from armies.display.armies import ShownTroop, show_armies
from armies.display.grounds import ShownGround, show_ground
from armies.models import Army, Commander, GameSettings, UnitTypes
from battles.display.refusals import explain_refusal
from rules import war
from rules.war.shields import refusal


class Opponent(NamedTuple):
    army: Army
    value: war.Army
    troops: tuple[ShownTroop, ...]
    ground: ShownGround | None
    refusal: str


def size_up(
    armies: Iterable[Army],
    viewer: Commander,
    game_settings: GameSettings,
    unit_types: UnitTypes,
) -> list[Opponent]:
    armies, stationing, now = list(armies), game_settings.stationing, timezone.now()
    are_on = bool(game_settings.enabled_rules)
    return [
        Opponent(
            army,
            shown.value,
            shown.troops,
            show_ground(army, stationing),
            explain_refusal(refusal(viewer, army.commander, now, battles_are_on=are_on)),
        )
        for army, shown in zip(armies, show_armies(armies, unit_types), strict=True)
    ]
