"""Three fronts: both sides split the same army in secret, and the side with more fronts wins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from random import Random

from rules.errors import RuleError
from rules.war.army import Army
from rules.war.battle import BattleRules, fight
from rules.war.outcome import Battle, Side, greater
from rules.war.units import Unit

#: A front is named by the rules of the battle that is fought on it.
FRONTS = tuple(BattleRules)

#: A plan as plain data: for each front its types' keys and counts, in the order of attack.
PlanRecord = dict[str, list[tuple[str, int]]]


class UnevenPlanError(RuleError):
    """A plan that places more or fewer warriors of a type than the whole army has."""

    def __init__(self, unit_key: str, placed: int, available: int) -> None:
        super().__init__(unit_key, placed, available)
        self.unit_key, self.placed, self.available = unit_key, placed, available


@dataclass(frozen=True, slots=True)
class Plan:
    """An army for each front. Any of them may be empty, and only the last one's order matters."""

    basic: Army
    armored: Army
    tactical: Army

    @classmethod
    def from_record(cls, whole: Army, record: PlanRecord) -> "Plan":
        units = {unit.key: unit for unit in whole.counts}
        counts = [{units[key]: count for key, count in record[front]} for front in FRONTS]
        order = [key for key, _ in record[BattleRules.TACTICAL]]
        return cls(Army.of(counts[0]), Army.of(counts[1]), Army.of(counts[2], order))

    @property
    def record(self) -> PlanRecord:
        return {
            str(front): [(unit.key, army.counts[unit]) for unit in (*army.ranged, *army.line)]
            for front, army in zip(FRONTS, self.armies, strict=True)
        }

    @property
    def armies(self) -> tuple[Army, Army, Army]:
        return self.basic, self.armored, self.tactical

    @property
    def whole(self) -> Army:
        return self.basic.merge(self.armored, self.tactical)

    def on(self, front: BattleRules) -> Army:
        return self.armies[FRONTS.index(front)]

    def mismatches(self, whole: Army) -> list[UnevenPlanError]:
        """One for each type whose warriors don't add up to the whole army's."""
        placed = sum((army.counts for army in self.armies), Counter[Unit]())
        available = whole.counts
        return [
            UnevenPlanError(unit.key, placed[unit], available[unit])
            for unit in available + placed
            if placed[unit] != available[unit]
        ]

    def moved(self, unit: Unit, count: int, source: BattleRules, target: BattleRules) -> "Plan":
        left, joined = self.on(source).minus({unit: count}), self.on(target).plus({unit: count})
        return replace(self, **{source: left, target: joined})


@dataclass(frozen=True, slots=True)
class Front:
    rules: BattleRules
    #: None where a side sent nobody.
    battle: Battle | None
    #: None in a draw.
    winner: Side | None


def fight_war(first: Plan, second: Plan, rng: Random) -> tuple[Front, ...]:
    """The first plan's armies are the attackers, which under no rule set is an advantage."""
    for mismatch in second.mismatches(first.whole):
        raise mismatch
    return tuple(_fight_front(rules, first.on(rules), second.on(rules), rng) for rules in FRONTS)


def war_winner(front_winners: Iterable[Side | None]) -> Side | None:
    """
    >>> war_winner([Side.DEFENDER, None, None]), war_winner([Side.DEFENDER, None, Side.ATTACKER])
    (<Side.DEFENDER: 'defender'>, None)
    """
    won = Counter(front_winners)
    return greater(won[Side.ATTACKER], won[Side.DEFENDER])


def even_split(whole: Army) -> Plan:
    """A third of each type on each front. The odd warriors are dealt round the fronts in turn."""
    fronts = [Counter[Unit]() for _ in FRONTS]
    dealt = 0
    for unit, count in whole.troops:
        for turn in range(len(FRONTS)):
            fronts[(dealt + turn) % len(FRONTS)][unit] = len(range(turn, count, len(FRONTS)))
        dealt += count
    return Plan(*map(Army.of, fronts))


def _fight_front(rules: BattleRules, first: Army, second: Army, rng: Random) -> Front:
    if not first.troops or not second.troops:
        return Front(rules, None, greater(first.size, second.size))
    battle = fight(rules, first, second, rng)
    return Front(rules, battle, battle.winner)
