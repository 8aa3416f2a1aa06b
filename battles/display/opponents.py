"""Players' armies, each with what beating it would bring."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from armies.display.armies import ShownArmy, show_armies
from armies.models import Army, Commander, GameSettings, UnitTypes
from battles.display.refusals import explain_refusal
from battles.models import UNCOUNTED_WORDS
from rules.war.rewards import Reward, Uncounted
from rules.war.shields import refusal
from rules.war.stars import FAIR


class Opponent(NamedTuple):
    shown: ShownArmy
    #: For a fair fight.
    reward: Reward
    uncounted: Any
    refusal: str


def show_opponents(
    armies: Mapping[Army, Uncounted | None],
    viewer: Commander,
    game_settings: GameSettings,
    unit_types: UnitTypes,
    now: datetime,
) -> list[Opponent]:
    """Each army comes with the reason, if any, why a fight with it wouldn't count."""
    are_on, pay = bool(game_settings.enabled_rules), game_settings.rewards
    shown = show_armies(armies, unit_types, game_settings.stationing)
    return [
        Opponent(
            each,
            pay.against_player(each.tally.price, (viewer.rating, army.commander.rating), why)[FAIR],
            why and UNCOUNTED_WORDS[why],
            explain_refusal(refusal(viewer, army.commander, now, battles_are_on=are_on)),
        )
        for each, (army, why) in zip(shown, armies.items(), strict=True)
    ]
