"""The best melee order for the attacker in a Tactical battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations
from math import ceil, hypot, inf, log, sqrt
from statistics import fmean

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Flags, Ints, row_sums
from battles.forecast.engine import MAX_RUNS, runs_a_second, seeded, units_of
from battles.forecast.results import Z_95, margin_of_error
from battles.forecast.tactical import Armies, fight_rows
from rules.war import Army, Unit
from rules.war.blows import blow_table

Order = tuple[str, ...]

#: Seconds of work, for choosing an order and for measuring it against the current one.
_SEARCH_BUDGET, _CHECK_BUDGET = 0.3, 0.15
#: Each heat keeps one order in so many.
_CULL = 3
_MOST_ENTRANTS, _MOST_HEATS = 81, 4
#: With fewer runs than this, the first heat would drop orders at random.
_FEWEST_RUNS = 30
#: In the search, saving the whole army is worth this share of wins: enough to break a tie.
_WORTH_OF_ARMY = 0.1
#: Smaller gains are trivial: a share of the battles, and a share of the army.
_LEAST_WINS, _LEAST_SAVED = 0.02, 0.01
#: Up to this many types every order is rated; 6 types have 720.
_EXHAUSTIVE_TYPES = 6
#: Each step rates every swap of two types, so this bounds the climb's time.
_CLIMBING_STEPS = 20


@dataclass(frozen=True, slots=True)
class Suggestion:
    #: The best order found. Unless it `matters`, it may be the current one, or no better.
    order: Order
    current_wins: float
    best_wins: float
    #: The mean number of the attacker's dead.
    current_losses: float
    best_losses: float
    #: Whether the gain in wins or, with wins level, in warriors is beyond noise and not trivial.
    matters: bool


def suggest_order(attacker: Army, defender: Army, seed: int = 0) -> Suggestion:
    rng, rate = seeded(seed), runs_a_second(attacker, defender)
    current = tuple(unit.key for unit in attacker.line)
    best = _search(attacker, defender, int(rate * _SEARCH_BUDGET), rng)

    # The winner of a search was partly lucky, so only fresh runs measure its gain fairly.
    runs = max(1, min(MAX_RUNS, int(rate * _CHECK_BUDGET / 2)))
    won, dead = _fight(list(dict.fromkeys([current, best])), attacker, defender, runs, rng)
    wins, losses = (each.mean(axis=1)[[0, -1]].tolist() for each in (won, dead))
    if abs(wins[1] - wins[0]) > max(hypot(*(margin_of_error(n, runs) for n in wins)), _LEAST_WINS):
        matters = wins[1] > wins[0]
    else:
        # A handful of runs says too little about the spread to claim any precision.
        noise = Z_95 * sqrt(dead.var(axis=1).sum() / runs) if runs >= _FEWEST_RUNS else inf
        matters = losses[0] - losses[1] > max(noise, _LEAST_SAVED * attacker.size)
    return Suggestion(best, wins[0], wins[1], losses[0], losses[1], matters)


def _search(attacker: Army, defender: Army, runs: int, rng: Generator) -> Order:
    """Equal numbers of runs go to ever fewer orders, so the close contenders get the most."""
    field = max(1, min(_MOST_ENTRANTS, runs // (_MOST_HEATS * _FEWEST_RUNS)))
    entrants = _promising_orders(attacker, defender)[:field]
    heats = ceil(log(len(entrants), _CULL))
    while len(entrants) > 1:
        each = min(runs // heats, MAX_RUNS) // len(entrants)
        won, dead = _fight(entrants, attacker, defender, each, rng)
        merits = won.mean(axis=1) - _WORTH_OF_ARMY * dead.mean(axis=1) / attacker.size
        entrants = [entrants[row] for row in np.argsort(-merits)[: ceil(len(entrants) / _CULL)]]
    return entrants[0]


def _fight(
    orders: Sequence[Order], attacker: Army, defender: Army, runs: int, rng: Generator
) -> tuple[Flags, Ints]:
    """Whether the attacker won, and how many died, by order and run."""
    armies = Armies.of(units_of(attacker, defender), [defender, *map(attacker.reordered, orders)])
    rows = np.arange(1, len(armies)).repeat(runs)
    fates = fight_rows(armies[rows], armies[0 * rows], rng).attacker
    return fates.won.reshape(-1, runs), row_sums(fates.losses).reshape(-1, runs)


def _promising_orders(attacker: Army, defender: Army) -> list[Order]:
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
