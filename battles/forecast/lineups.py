"""Which melee orders are worth trying in battle, when there are too many to try them all."""

from collections.abc import Iterator
from itertools import combinations, permutations
from statistics import fmean

from rules.war import Army, Unit
from rules.war.blows import blow_table

Order = tuple[str, ...]

#: Up to this many types every order is rated; 6 types have 720.
_EXHAUSTIVE_TYPES = 6
#: Each step rates every swap of two types, so this bounds the climb's time.
_CLIMBING_STEPS = 20


def promising_orders(attacker: Army, defender: Army) -> list[Order]:
    """Orders of the attacker's melee types, the best first by a rough rating of who meets whom."""
    counts, enemy_counts = attacker.counts, defender.counts
    edges = {
        unit.key: [_edge(unit, counts[unit], foe, enemy_counts[foe]) for foe in defender.line]
        for unit in attacker.line
    }

    def rating(order: Order) -> float:
        return sum(edges[key][place] for place, key in enumerate(order[:opposed]))

    opposed = len(defender.line)
    best = tuple(edges)
    if len(best) <= _EXHAUSTIVE_TYPES:
        return sorted(permutations(best), key=rating, reverse=True)
    for _ in range(_CLIMBING_STEPS):
        best = max((best, *_swaps(best)), key=rating)
    return sorted((best, *_swaps(best)), key=rating, reverse=True)


def _swaps(order: Order) -> Iterator[Order]:
    for first, second in combinations(range(len(order)), 2):
        swapped = list(order)
        swapped[first], swapped[second] = order[second], order[first]
        yield tuple(swapped)


def _edge(unit: Unit, count: int, foe: Unit, foes: int) -> float:
    """About how many more hit points a clash takes from the enemy than from us."""
    return _damage(unit, count, foe, foes) - _damage(foe, foes, unit, count)


def _damage(striker: Unit, strikers: int, target: Unit, targets: int) -> float:
    mean_blow = fmean([min(blow, target.hp) for blow in blow_table(striker, target)])
    return min(strikers * mean_blow, targets * target.hp)
