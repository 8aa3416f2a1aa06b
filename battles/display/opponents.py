"""Other commanders' armies, sized up against one's own."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone

from armies.display.armies import ShownTroop, show_armies
from armies.models import Army, Commander, UnitType
from battles.display.fair_play import explain_barrier
from battles.queries.fair_play import RecentAttacks
from heroes_lib.numbers import format_number
from rules.war.fair_play import FairPlay
from rules.war.matching import match


class Opponent(NamedTuple):
    army: Army
    troops: tuple[ShownTroop, ...]
    #: Both are empty for a commander who has no army to compare.
    match: str
    ratio: str
    refusal: str


def size_up(
    armies: Iterable[Army], viewer: Commander, own: Army | None, fair_play: FairPlay
) -> list[Opponent]:
    armies, recent_attacks = list(armies), RecentAttacks(viewer, fair_play, timezone.now())
    return [
        Opponent(
            army,
            shown.troops,
            match(army.strength, own.strength) if own else "",
            _ratio(army.strength / own.strength) if own else "",
            explain_barrier(recent_attacks.barrier(army.commander), fair_play),
        )
        for army, shown in zip(armies, show_armies(armies, UnitType.objects.by_key()), strict=True)
    ]


def _ratio(ratio: float) -> str:
    return format_number(max(ratio, 0.01), 2 if ratio < 10 else 0)
