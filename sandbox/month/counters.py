"""The army that each lesson of the ladder recommends, and the gold that it takes to win."""

from dataclasses import dataclass
from math import sqrt

from armies.models import Army, Counts, UnitTypes, by_unit, prices_of
from battles.forecast import forecast
from rules import war
from rules.war import BattleRules, recruiting

EVEN_MIX = ("archer", "axe", "spear", "sword", "cavalry")
_SURE_ENOUGH, _RUNS, _SEED = 0.9, 200, 1
#: The search for a budget stops once its bounds are within this ratio.
_PRECISION = 1.01


@dataclass(frozen=True)
class Recipe:
    rules: BattleRules
    #: Bought in equal numbers.
    types: tuple[str, ...]
    #: One warrior of each stands first, so that a whole enemy type spends its blows on him.
    decoys: tuple[str, ...] = ()

    def counts(self, gold: int, unit_types: UnitTypes) -> dict[str, int]:
        """What the gold buys, in melee order. Empty if it buys too little."""
        decoys = dict.fromkeys(self.decoys, 1)
        one_of_each = price_of(dict.fromkeys(self.types, 1), unit_types)
        each = (gold - price_of(decoys, unit_types)) // one_of_each
        return decoys | dict.fromkeys(self.types, each) if each > 0 else {}


COUNTERS = {
    1: Recipe(BattleRules.BASIC, ("axe",)),
    2: Recipe(BattleRules.TACTICAL, ("cavalry",), decoys=("axe",)),
    3: Recipe(BattleRules.ARMORED, ("spear",)),
    4: Recipe(BattleRules.ARMORED, ("sword",)),
    5: Recipe(BattleRules.ARMORED, ("axe",)),
    6: Recipe(BattleRules.BASIC, ("axe",)),
    7: Recipe(BattleRules.ARMORED, ("spear",)),
    8: Recipe(BattleRules.ARMORED, ("sword",)),
    9: Recipe(BattleRules.TACTICAL, ("cavalry",), decoys=("axe", "sword", "spear")),
    10: Recipe(BattleRules.ARMORED, ("sword",)),
}


def ladder_armies() -> dict[int, Army]:
    armies = Army.objects.in_play().order_by("commander__ladder_rank")
    return {rank: army for army in armies if (rank := army.commander.ladder_rank)}


def gold_to_win(recipe: Recipe, enemy: war.Army, unit_types: UnitTypes) -> int:
    """The least gold with which the recipe wins nine battles in ten."""
    too_little, enough = 1.0, 1e6
    while enough / too_little > _PRECISION:
        gold = sqrt(too_little * enough)
        counts = recipe.counts(int(gold), unit_types)
        army = war.Army.of(by_unit(counts, unit_types), list(counts))
        if (
            counts
            and forecast(recipe.rules, army, enemy, _RUNS, _SEED).attacker.wins >= _SURE_ENOUGH
        ):
            enough = gold
        else:
            too_little = gold
    return price_of(recipe.counts(int(enough), unit_types), unit_types)


def price_of(counts: Counts, unit_types: UnitTypes) -> int:
    return recruiting.price_of(by_unit(counts, unit_types), prices_of(unit_types))
