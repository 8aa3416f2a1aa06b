"""Other commanders' armies, sized up against one's own."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownTroop, show_armies
from armies.display.grounds import ShownGround, show_ground
from armies.models import Army, Commander, GameSettings, UnitTypes
from battles.display.fair_play import explain_barrier
from battles.queries.fair_play import RecentAttacks
from heroes_lib.numbers import format_number
from rules import war
from rules.war.matching import Match, match

_MATCH_NAMES = {
    Match.WEAKER: _("Weaker"),
    Match.FAIR: _("Fair fight"),
    Match.STRONGER: _("Stronger"),
}


class Opponent(NamedTuple):
    army: Army
    value: war.Army
    troops: tuple[ShownTroop, ...]
    ground: ShownGround | None
    #: Both are empty for a commander who has no army to compare.
    match: Match | None
    ratio: str
    refusal: str

    @property
    def match_name(self) -> str:
        return str(_MATCH_NAMES[self.match]) if self.match else ""


def size_up(
    armies: Iterable[Army],
    viewer: Commander,
    own: Army | None,
    game_settings: GameSettings,
    unit_types: UnitTypes,
) -> list[Opponent]:
    armies, fair_play, stationing = list(armies), game_settings.fair_play, game_settings.stationing
    recent_attacks = RecentAttacks(viewer, fair_play, timezone.now())
    return [
        Opponent(
            army,
            shown.value,
            shown.troops,
            show_ground(army, stationing),
            match(army.strength, own.strength) if own else None,
            _ratio(army.strength / own.strength) if own else "",
            explain_barrier(recent_attacks.barrier(army.commander), fair_play),
        )
        for army, shown in zip(armies, show_armies(armies, unit_types), strict=True)
    ]


def _ratio(ratio: float) -> str:
    return format_number(max(ratio, 0.01), 2 if ratio < 10 else 0)
