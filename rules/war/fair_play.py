"""Who may attack whom: the limit on attacks, and shields."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, Protocol

from rules.war.scales import Scale

#: The last army is shielded only after real losses, or a lone decoy's death would do it.
_LOSSES_FOR_LAST_ARMY_SHIELD = 1 / 4


class Player(Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def is_computer(self) -> bool: ...
    @property
    def shielded_until(self) -> datetime | None: ...
    @property
    def newcomer_since(self) -> datetime | None: ...
    @property
    def newcomer_until(self) -> datetime | None: ...


class Reason(Enum):
    OWN_ARMY = auto()
    COMPUTER_ATTACKER = auto()
    BATTLES_OFF = auto()
    ATTACK_LIMIT = auto()
    SHIELD = auto()
    NEWCOMER_SHIELD = auto()


class Barrier(NamedTuple):
    """Why an attack isn't allowed."""

    reason: Reason
    #: None where waiting won't lift it.
    until: datetime | None = None


class Defence(NamedTuple):
    fought_at: datetime
    lost: bool
    dead: int
    #: The price of the fallen.
    harm: int = 0


@dataclass(frozen=True)
class FairPlay:
    period: timedelta
    attacks_per_period: int
    #: 0 turns that shield off.
    lost_defences_for_shield: int
    shields_last_army: bool
    newcomer_shield: timedelta
    battles_are_on: bool = True
    #: How much of a period a shield may last, by the harm as a part of the defender's wealth.
    #: None where shields don't follow harm.
    harm_scale: Scale | None = None

    def barrier(
        self, attacker: Player, defender: Player, attacks: Sequence[datetime], now: datetime
    ) -> Barrier | None:
        """`attacks` are the times of the period's attacks on this defender, latest first."""
        if defender.pk == attacker.pk:
            return Barrier(Reason.OWN_ARMY)
        if attacker.is_computer:
            return Barrier(Reason.COMPUTER_ATTACKER)
        if not self.battles_are_on:
            return Barrier(Reason.BATTLES_OFF)
        if defender.is_computer:
            return None
        ends = self._shields(defender)
        if not self.attacks_left(attacks):
            ends[Reason.ATTACK_LIMIT] = attacks[self.attacks_per_period - 1] + self.period
        return _longest(ends, now)

    def attacks_left(self, attacks: Sequence[datetime]) -> int:
        return max(0, self.attacks_per_period - len(attacks))

    def shield(self, player: Player, now: datetime) -> Barrier | None:
        return None if player.is_computer else _longest(self._shields(player), now)

    def shield_after(
        self,
        defences: Sequence[Defence],
        armies_left: Sequence[int],
        *,
        destroyed: bool,
        wealth: int,
    ) -> datetime | None:
        """The end of the shield that the latest defence raises, if it raises one.

        `defences` are the period's, latest first, `armies_left` the defender's army sizes, and
        `wealth` the price of all that they had before the latest.
        """
        end = self._shield_by_defeats(defences, armies_left, destroyed=destroyed)
        if not (end and self.harm_scale):
            return end
        share = self.harm_scale.measure(sum(defence.harm for defence in defences), wealth)
        return min(end, defences[0].fought_at + self.period * share) if share else None

    def _shield_by_defeats(
        self, defences: Sequence[Defence], armies_left: Sequence[int], *, destroyed: bool
    ) -> datetime | None:
        # Two crushing Tactical defeats would otherwise wipe out a newcomer before a third counted.
        if destroyed and self.shields_last_army and len(armies_left) == 1:
            dead = sum(defence.dead for defence in defences)
            if dead >= _LOSSES_FOR_LAST_ARMY_SHIELD * armies_left[0]:
                return defences[0].fought_at + self.period
        defeats = [defence for defence in defences if defence.lost]
        if defences[0].lost and 0 < self.lost_defences_for_shield <= len(defeats):
            return defeats[self.lost_defences_for_shield - 1].fought_at + self.period
        return None

    def _shields(self, player: Player) -> dict[Reason, datetime]:
        ends = {Reason.SHIELD: player.shielded_until} if player.shielded_until else {}
        if since := player.newcomer_since:
            # Shortening the newcomer's shield doesn't cut short one that was given.
            given = player.newcomer_until or since
            if (end := max(given, since + self.newcomer_shield)) > since:
                ends[Reason.NEWCOMER_SHIELD] = end
        return ends


def _longest(ends: dict[Reason, datetime], now: datetime) -> Barrier | None:
    running = {reason: end for reason, end in ends.items() if end > now}
    return Barrier(*max(running.items(), key=lambda each: each[1])) if running else None
