"""What happened in a battle, round by round."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from rules.war.army import Army
from rules.war.units import Unit


class Side(StrEnum):
    ATTACKER = "attacker"
    DEFENDER = "defender"

    @property
    def enemy(self) -> "Side":
        return Side.DEFENDER if self is Side.ATTACKER else Side.ATTACKER


class Phase(StrEnum):
    #: The one round of a Basic or Armored battle.
    SUM = "sum"
    VOLLEY = "volley"
    CLASH = "clash"
    UNOPPOSED = "unopposed"


class Verdict(StrEnum):
    """What decided the battle. Equal damage or hit points make a draw."""

    DAMAGE = "damage"
    FLIGHT = "flight"
    HIT_POINTS = "hit_points"


@dataclass(frozen=True, slots=True)
class Strike:
    """All the blows of one type on another in one round."""

    side: Side
    striker: str
    #: None in a Basic battle, whose rolls have no target.
    target: str | None
    blows: int
    #: After armor. In a Tactical battle, only what the targets' hit points could absorb.
    damage: int
    kills: int = 0


@dataclass(frozen=True, slots=True)
class Standing:
    warriors: int
    hp: int


@dataclass(frozen=True, slots=True)
class Round:
    phase: Phase
    strikes: tuple[Strike, ...]
    #: Each army as the round left it.
    attacker: Standing
    defender: Standing


@dataclass(frozen=True, slots=True)
class Fate:
    """What the battle did to one army."""

    before: Army
    after: Army
    fled: bool = False

    @property
    def losses(self) -> Counter[Unit]:
        return self.before.counts - self.after.counts


@dataclass(frozen=True, slots=True)
class Battle:
    attacker: Fate
    defender: Fate
    rounds: tuple[Round, ...]
    #: None in a draw.
    winner: Side | None
    verdict: Verdict

    def fate(self, side: Side) -> Fate:
        return self.attacker if side is Side.ATTACKER else self.defender


def greater(attacker: int, defender: int) -> Side | None:
    if attacker == defender:
        return None
    return Side.ATTACKER if attacker > defender else Side.DEFENDER
