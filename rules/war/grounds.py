"""Stationing: the ground that an army stands on fixes the rule set of an attack on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from rules.war.battle import BattleRules


class Ground(StrEnum):
    FIELD = "field"
    WALLS = "walls"
    FOREST = "forest"


FOUGHT_AS = {
    Ground.FIELD: BattleRules.BASIC,
    Ground.WALLS: BattleRules.ARMORED,
    Ground.FOREST: BattleRules.TACTICAL,
}


@dataclass(frozen=True)
class Stationing:
    enabled_rules: Sequence[BattleRules]

    @property
    def grounds(self) -> list[Ground]:
        """A ground closes with its rule set, or nobody could attack an army that stood there."""
        return [each for each in Ground if FOUGHT_AS[each] in self.enabled_rules]

    def ground(self, chosen: str) -> Ground | None:
        """Where an army stands whose commander chose this."""
        return Ground(chosen) if chosen in self.grounds else None

    def rules_against(self, chosen: str) -> list[BattleRules]:
        ground = self.ground(chosen)
        return [FOUGHT_AS[ground]] if ground else list(self.enabled_rules)
