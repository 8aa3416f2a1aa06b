"""Limits on attacking other players, and the shields that protect them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Protocol

from django.db.models import DateTimeField, Sum
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armies.models import Commander, GameSettings
from battles.models import Battle
from heroes_lib.moments import moment
from heroes_lib.prepared import Param, Prepared
from rules.war import Side

#: The last army is shielded only after real losses, or a lone decoy's death would do it.
_LOSSES_FOR_LAST_ARMY_SHIELD = 1 / 4

_ATTACKS = Prepared(
    lambda: Battle.objects.filter(
        attacker=Param("by"), fought_at__gt=Param("since", DateTimeField), against_computer=False
    ).values_list("defender", "fought_at")
)


class Defender(Protocol):
    """A commander, or as much of one as a row of the opponent list holds."""

    @property
    def pk(self) -> int: ...
    @property
    def is_computer(self) -> bool: ...
    @property
    def shielded_until(self) -> datetime | None: ...
    @property
    def newcomer_since(self) -> datetime | None: ...


def shield_ends(defender: Defender, game_settings: GameSettings, now: datetime) -> datetime | None:
    """When this commander can be attacked again; None if they can be now."""
    if defender.is_computer:
        return None
    end = defender.shielded_until or now
    if game_settings.newcomer_shield_hours and defender.newcomer_since:
        hours = timedelta(hours=game_settings.newcomer_shield_hours)
        end = max(end, defender.newcomer_since + hours)
    return end if end > now else None


@dataclass(frozen=True)
class Umpire:
    """Says whom one commander may attack at one moment."""

    attacker: Commander
    game_settings: GameSettings
    now: datetime

    def refusal(self, defender: Defender) -> str | None:
        """Why, and until when, this commander can't be attacked. None if they can."""
        if defender.pk == self.attacker.pk:
            return _("You can't attack your own army.")
        if self.attacker.is_computer:
            return _("A computer commander never attacks.")
        if not self._battles_are_on:
            return _("Battles are switched off on this site for now.")
        if defender.is_computer:
            return None
        shield = shield_ends(defender, self.game_settings, self.now)
        limit = self._limit_ends(defender)
        if limit and (not shield or limit > shield):
            text = ngettext(
                "You have used your {count} attack on this player for now. "
                "You can attack again from {time}.",
                "You have used your {count} attacks on this player for now. "
                "You can attack again from {time}.",
                self.game_settings.attacks_per_period,
            )
            return format_html(
                text, count=self.game_settings.attacks_per_period, time=moment(limit)
            )
        if not shield:
            return None
        if shield == defender.shielded_until:
            return format_html(
                _("Shielded after losses in defence until {time}."), time=moment(shield)
            )
        return format_html(_("Shielded as a newcomer until {time}."), time=moment(shield))

    def attacks_left(self, defender: Defender) -> int:
        return max(0, self.game_settings.attacks_per_period - len(self._recent[defender.pk]))

    def _limit_ends(self, defender: Defender) -> datetime | None:
        if self.attacks_left(defender):
            return None
        return (
            self._recent[defender.pk][self.game_settings.attacks_per_period - 1]
            + self.game_settings.fair_play_period
        )

    @cached_property
    def _battles_are_on(self) -> bool:
        return bool(self.game_settings.enabled_rules)

    @cached_property
    def _recent(self) -> dict[int, list[datetime]]:
        """The times of the period's attacks on each player, latest first."""
        times = defaultdict(list)
        since = self.now - self.game_settings.fair_play_period
        for defender_id, fought_at in _ATTACKS.rows(by=self.attacker.pk, since=since):
            times[defender_id].append(fought_at)
        return times


def shield_after_defence(
    defender: Commander, game_settings: GameSettings, now: datetime, *, lost: bool, destroyed: bool
) -> datetime | None:
    """The end of the shield that the defence just recorded raises, if it raises one."""
    period = game_settings.fair_play_period
    defences = defender.defences.since(now - period)
    # Two crushing Tactical defeats would otherwise wipe out a newcomer before a third could count.
    if destroyed and game_settings.shield_last_army:
        sizes = list(defender.armies.values_list("size", flat=True))
        losses = defences.aggregate(dead=Sum("defender_losses"))["dead"]
        if len(sizes) == 1 and losses >= _LOSSES_FOR_LAST_ARMY_SHIELD * sizes[0]:
            return now + period
    if not (lost and (needed := game_settings.lost_defences_for_shield)):
        return None
    defeats = defences.filter(winner=Side.ATTACKER).values_list("fought_at", flat=True)[:needed]
    return defeats[needed - 1] + period if len(defeats) == needed else None
