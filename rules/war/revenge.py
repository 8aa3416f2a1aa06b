"""Revenge is offered only with a real chance. Without one, a remedy says what would give it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rules.war.army import MAX_WARRIORS, Army
from rules.war.battle import BattleRules
from rules.war.recruiting import Prices, price_of
from rules.war.units import Unit

#: The attacker's chance to win a battle between two armies.
Chance = Callable[[BattleRules, Army, Army], float]

#: Recruits are sought up to this many times the price of the enemy.
_MOST_SPENT = 4
#: The search stops within this share of the fewest recruits that would do.
_PRECISION = 0.03
#: A remedy aims this much higher, so that the noise of a forecast can't make it fall short.
_SAFETY = 0.15
_HIGHEST_AIM = 0.95


class Remedy(NamedTuple):
    """What would give a real chance under these rules."""

    rules: BattleRules
    merge: bool = False
    wait_for_wounded: bool = False
    recruit: Unit | None = None
    recruits: int = 0
    price: int = 0


@dataclass(frozen=True)
class Revenge:
    #: 0 offers revenge whatever the odds.
    least_percent: int

    def is_real(self, chance: float) -> bool:
        return 100 * chance >= self.least_percent

    def remedy(
        self,
        own: Sequence[Army],
        wounded: Mapping[Unit, int],
        enemy: Army,
        rule_sets: Sequence[BattleRules],
        prices: Prices,
        chance: Chance,
    ) -> Remedy | None:
        """The cheapest: merging one's armies into the first, waiting as well, or else recruits."""
        aim = min(_HIGHEST_AIM, self.least_percent / 100 + _SAFETY)
        merge = len(own) > 1 and sum(army.size for army in own) <= MAX_WARRIORS
        host = own[0].merge(*own[1:]) if merge else own[0]

        def wins(rules: BattleRules, joining: Mapping[Unit, int]) -> bool:
            fits = host.size + sum(joining.values()) <= MAX_WARRIORS
            return fits and chance(rules, host.plus(joining), enemy) >= aim

        for rules in rule_sets:
            if merge and wins(rules, {}):
                return Remedy(rules, merge)
        for rules in rule_sets:
            if wounded and wins(rules, wounded):
                return Remedy(rules, merge, wait_for_wounded=True)
        best, budget = None, _MOST_SPENT * price_of(enemy.counts, prices)
        for rules, (unit, price) in product(rule_sets, prices.items()):
            too_few, enough = 0, min(budget // price, MAX_WARRIORS - host.size)
            if not enough or not wins(rules, {unit: enough}):
                continue
            while enough - too_few > max(1, _PRECISION * enough):
                middle = (too_few + enough) // 2
                too_few, enough = (
                    (too_few, middle) if wins(rules, {unit: middle}) else (middle, enough)
                )
            best = Remedy(rules, merge, recruit=unit, recruits=enough, price=enough * price)
            budget = best.price - 1
        return best
