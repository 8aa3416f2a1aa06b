"""The best melee order for the attacker in a Tactical battle."""

from dataclasses import dataclass
from math import ceil, hypot, inf, log, sqrt

import numpy as np
from numpy.random import Generator

from battles.forecast.cost import Cost, cost_of
from battles.forecast.draws import row_sums
from battles.forecast.engine import fight_many, seeded
from battles.forecast.lineups import Order, promising_orders
from battles.forecast.results import Z_95, margin_of_error
from rules.war import Army, BattleRules

__all__ = ["Suggestion", "suggest_order"]

#: Seconds of work, for choosing an order and for measuring it against the current one.
_SEARCH_BUDGET, _CHECK_BUDGET = 0.6, 0.3
#: Each heat keeps one order in so many.
_CULL = 3
_MOST_ENTRANTS = 120
#: With fewer runs than this, the first heat would drop orders at random.
_FEWEST_RUNS = 30
#: In the search, saving the whole army is worth this share of wins: enough to break a tie.
_WORTH_OF_ARMY = 0.1
#: Smaller gains are trivial: a share of the battles, and a share of the army.
_LEAST_WINS, _LEAST_SAVED = 0.02, 0.01


@dataclass(frozen=True, slots=True)
class Suggestion:
    #: The best order found. Unless it `matters`, it may be the current one, or no better.
    order: tuple[str, ...]
    current_wins: float
    best_wins: float
    #: The mean number of the attacker's dead.
    current_losses: float
    best_losses: float
    #: The 95% margin of error of `best_wins - current_wins`.
    margin: float
    #: The runs behind each order's figures, none of which had a part in choosing it.
    runs: int
    #: Whether the gain in wins or, with wins level, in warriors is beyond noise and not trivial.
    matters: bool


@dataclass(frozen=True, slots=True)
class _Trial:
    wins: float
    losses: float
    #: The 95% margin of error of `losses`.
    losses_margin: float


def suggest_order(attacker: Army, defender: Army, seed: int = 0) -> Suggestion:
    rng = seeded(seed)
    cost = cost_of(BattleRules.TACTICAL, attacker, defender)
    current = tuple(unit.key for unit in attacker.line)
    best = _search(attacker, defender, cost, rng)

    # The winner of a search was partly lucky, so only fresh runs measure its gain fairly.
    runs = cost.runs_within(_CHECK_BUDGET / 2)
    before = _try(current, attacker, defender, runs, rng)
    after = before if best == current else _try(best, attacker, defender, runs, rng)
    margin = min(1.0, hypot(margin_of_error(before.wins, runs), margin_of_error(after.wins, runs)))
    matters = _matters(before, after, margin, attacker.size)
    return Suggestion(
        best, before.wins, after.wins, before.losses, after.losses, margin, runs, matters
    )


def _search(attacker: Army, defender: Army, cost: Cost, rng: Generator) -> Order:
    """Equal budgets go to ever fewer orders, so the close contenders get the most runs."""
    entrants = promising_orders(attacker, defender)
    field = min(len(entrants), _MOST_ENTRANTS)
    while field > 1 and field * _heats(field) * cost.of(_FEWEST_RUNS) > _SEARCH_BUDGET:
        field -= 1
    entrants = entrants[:field]
    while len(entrants) > 1:
        runs = cost.runs_within(_SEARCH_BUDGET / _heats(field) / len(entrants))
        trials = {order: _try(order, attacker, defender, runs, rng) for order in entrants}
        merits = {order: _merit(trial, attacker.size) for order, trial in trials.items()}
        entrants = sorted(merits, key=merits.__getitem__, reverse=True)
        del entrants[ceil(len(entrants) / _CULL) :]
    return entrants[0]


def _heats(field: int) -> int:
    return ceil(log(field, _CULL))


def _merit(trial: _Trial, army_size: int) -> float:
    return trial.wins - _WORTH_OF_ARMY * trial.losses / army_size


def _try(order: Order, attacker: Army, defender: Army, runs: int, rng: Generator) -> _Trial:
    batches = fight_many(attacker.reordered(order), defender, runs, rng)
    fates = [batch.attacker for batch in batches]
    won = np.concatenate([each.won for each in fates])
    dead = np.concatenate([row_sums(each.losses) for each in fates])
    # A handful of runs says too little about the spread to claim any precision.
    margin = Z_95 * float(dead.std(ddof=1)) / sqrt(runs) if runs >= _FEWEST_RUNS else inf
    return _Trial(float(won.mean()), float(dead.mean()), margin)


def _matters(before: _Trial, after: _Trial, margin: float, army_size: int) -> bool:
    gain = after.wins - before.wins
    if abs(gain) > max(margin, _LEAST_WINS):
        return gain > 0
    noise = hypot(before.losses_margin, after.losses_margin)
    return before.losses - after.losses > max(noise, _LEAST_SAVED * army_size)
