"""Armies of the starting unit table, and how a player weighs them."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from statistics import fmean

from battles.forecast import odds_of
from rules.war import Army, BattleRules, Unit
from rules.war.blows import blow_table
from rules.war.recruiting import price_of
from sandbox.default_units import DEFAULT_PRICES, DEFAULT_UNITS

UNITS = {unit.key: unit for unit in DEFAULT_UNITS}
PRICES = dict(zip(DEFAULT_UNITS, DEFAULT_PRICES, strict=True))


def army_of(counts: Mapping[str, int]) -> Army:
    return Army.of({UNITS[key]: count for key, count in counts.items()}, list(counts))


def price(army: Army) -> int:
    return price_of(army.counts, PRICES)


def even_mix(gold: int) -> Army:
    return Army.of(dict.fromkeys(PRICES, gold // sum(PRICES.values())))


@lru_cache(maxsize=100_000)
def chance(rules: BattleRules, ours: Army, theirs: Army) -> float:
    return odds_of(rules, ours, theirs).attacker.wins if ours.troops else 0


def cheapest(
    buy: Callable[[int], Army], rules: BattleRules, enemy: Army, aim: float, most: int
) -> Army | None:
    """What `buy` gives for the least gold that wins so often. None if `most` isn't enough."""
    too_little, enough = 0, most
    if chance(rules, buy(most), enemy) < aim:
        return None
    while enough - too_little > max(5, most // 200):
        middle = (too_little + enough) // 2
        wins = chance(rules, buy(middle), enemy) >= aim
        too_little, enough = (too_little, middle) if wins else (middle, enough)
    return buy(enough)


def trimmed(army: Army, gold: int) -> Army:
    """The same share of each type."""
    share = min(1, gold / price(army))
    return Army.of({unit: int(count * share) for unit, count in army.troops}, army.order)


def counters(army: Army, gold: int, rules: BattleRules, enemy: Army) -> Army:
    """The types that do best for their price against that enemy, as far as the gold goes."""

    def merit(unit: Unit) -> float:
        if rules is BattleRules.BASIC:
            return fmean(unit.rolls) / PRICES[unit]
        dealt = sum(n * fmean(blow_table(unit, other)) for other, n in enemy.troops) / enemy.size
        taken = sum(n * fmean(blow_table(other, unit)) for other, n in enemy.troops) / enemy.size
        worth = dealt / taken if rules is BattleRules.ARMORED else unit.hp + dealt - taken
        return worth / PRICES[unit]

    sent = {}
    for unit, count in sorted(army.troops, key=lambda troop: -merit(troop[0])):
        sent[unit] = min(count, gold // PRICES[unit])
        gold -= sent[unit] * PRICES[unit]
    return Army.of(sent, army.order)
