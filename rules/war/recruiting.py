"""Where warriors come from: the starting armies, recruits and the militia."""

from collections.abc import Mapping

from rules.war.army import MAX_WARRIORS, Army
from rules.war.units import Unit

#: The gold that one warrior costs, for every type in the unit table.
Prices = Mapping[Unit, int]

STARTING_ARMIES = (
    {"archer": 20, "axe": 20, "cavalry": 10},
    {"archer": 10, "spear": 20, "sword": 20},
)
#: What a starting army holds if the unit table has none of its types.
_STAND_INS = 50


def price_of(counts: Mapping[Unit, int], prices: Prices) -> int:
    return sum(prices[unit] * count for unit, count in counts.items())


def most_recruits(army_size: int, gold: int, price: int) -> int:
    """As many as the gold buys and the army has room for."""
    return max(0, min(gold // price, MAX_WARRIORS - army_size))


def militia(prices: Prices, size: int) -> Army:
    """Warriors of the cheapest type."""
    return Army.of({min(prices, key=prices.__getitem__): size})


def starting_armies(prices: Prices) -> list[Army]:
    armies = (
        Army.of({unit: counts.get(unit.key, 0) for unit in prices}) for counts in STARTING_ARMIES
    )
    return [army if army.troops else militia(prices, _STAND_INS) for army in armies if prices]
