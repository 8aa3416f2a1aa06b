"""Who may attack whom, and what protects a defender."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import NamedTuple, Protocol

from rules.war.outcome import Battle, Side


class Commander(Protocol):
    @property
    def pk(self) -> int: ...
    @property
    def is_computer(self) -> bool: ...
    @property
    def shielded_until(self) -> datetime | None: ...


class Reason(Enum):
    OWN_ARMY = auto()
    COMPUTER_ATTACKER = auto()
    BATTLES_OFF = auto()
    SHIELD = auto()


class Refusal(NamedTuple):
    """Why an attack isn't allowed."""

    reason: Reason
    #: None where waiting won't lift it.
    until: datetime | None = None


def shield_of(commander: Commander, now: datetime) -> datetime | None:
    """The end of their shield, if they have one."""
    until = commander.shielded_until
    return until if until and until > now else None


def refusal(
    attacker: Commander, defender: Commander, now: datetime, *, battles_are_on: bool = True
) -> Refusal | None:
    if defender.pk == attacker.pk:
        return Refusal(Reason.OWN_ARMY)
    if attacker.is_computer:
        return Refusal(Reason.COMPUTER_ATTACKER)
    if not battles_are_on:
        return Refusal(Reason.BATTLES_OFF)
    until = shield_of(defender, now)
    return Refusal(Reason.SHIELD, until) if until else None


class Defender(NamedTuple):
    """A player under attack, as they stood before it."""

    #: Defences lost today by armies large enough to buy a shield.
    lost_today: int
    has_another_army: bool


@dataclass(frozen=True)
class Shields:
    #: 0 leaves only the shield for the last army.
    lost_defences: int = 3
    #: Or a decoy's death would buy a shield.
    least_army: int = 20
    #: Until the wounded are back.
    length: timedelta = timedelta(hours=12)

    def is_raised(self, battle: Battle, defender: Defender) -> bool:
        if battle.defender.before.size < self.least_army:
            return False
        if not (battle.defender.after.troops or defender.has_another_army):
            return True
        return battle.winner is Side.ATTACKER and 0 < self.lost_defences <= defender.lost_today + 1
