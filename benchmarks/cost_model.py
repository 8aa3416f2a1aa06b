"""Holds the forecast's cost model against the clock, on armies and stats from all over the limits.

Run `python -m benchmarks.cost_model`. It exits with 1 if some work takes over twice its budget.
"""

import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time

from battles.forecast import affordable_runs, forecast
from battles.forecast.balance import study
from battles.forecast.duels import duel
from battles.forecast.order import suggest_order
from rules.war import MAX_WARRIORS, Army, BattleRules, Speciality, Unit
from rules.war.blows import blow_table
from rules.war.units import MAX_BONUS, MAX_DAMAGE, MAX_HP

CASES = 150
#: Orders and studies take far longer than forecasts, so only one case in so many has them.
SLOW_CASE_STRIDE = 6
FORECAST_BUDGET = 0.06
TOLERANCE = 2


def random_units(rng: Random) -> list[Unit]:
    keys = [f"type{number}" for number in range(rng.choice([1, 2, 5, 5, 10, 20, 20]))]
    most_hp, most_damage = rng.choice([7, 25, MAX_HP]), rng.choice([2, 6, 25, MAX_DAMAGE])
    ranged_share = rng.choice([0, 0.2, 0.2, 0.5, 1])
    units = []
    for key in keys:
        low, high = rng.randint(0, most_damage // 3), rng.randint(most_damage // 2, most_damage)
        hp, armor = rng.randint(most_hp // 3, most_hp), rng.randint(0, most_damage // 3)
        bonus = Speciality(rng.choice(keys), rng.choice([0, 100, MAX_BONUS]))
        units.append(Unit(key, low, high, hp, armor, rng.random() < ranged_share, (bonus,)))
    return units


def random_army(units: list[Unit], size: int, rng: Random) -> Army:
    present = rng.sample(units, rng.choice([len(units), rng.randint(1, len(units))]))
    most = max(1, size // len(present))
    return Army.of({unit: rng.choice([most, rng.randint(1, most)]) for unit in present})


def random_battle(rng: Random) -> tuple[list[Unit], Army, Army]:
    units = random_units(rng)
    sizes = [10, 100, 1_000, 10_000, 100_000, MAX_WARRIORS]
    size = rng.choice(sizes)
    enemy_size = rng.choice([size, size, rng.choice(sizes)])
    return units, random_army(units, size, rng), random_army(units, enemy_size, rng)


def budgeted_forecast(rules: BattleRules, attacker: Army, defender: Army) -> None:
    runs = affordable_runs(rules, attacker, defender, FORECAST_BUDGET)
    forecast(rules, attacker, defender, runs, seed=0)


def cold_seconds(work: Callable[[], object]) -> float:
    blow_table.cache_clear()
    duel.cache_clear()
    start = process_time()
    work()
    return process_time() - start


def main() -> int:
    seconds: dict[tuple[str, float], list[float]] = defaultdict(list)
    for case in range(CASES):
        rng = Random(case)
        units, attacker, defender = random_battle(rng)
        for rules in BattleRules:
            work = partial(budgeted_forecast, rules, attacker, defender)
            seconds[f"{rules} forecast", FORECAST_BUDGET].append(cold_seconds(work))
        if case % SLOW_CASE_STRIDE == 0:
            prices = {unit: rng.choice([1, 10, 15, 20, 10_000]) for unit in units}
            seconds["order", 1].append(cold_seconds(partial(suggest_order, attacker, defender)))
            seconds["study", 1].append(cold_seconds(partial(study, prices)))

    print(f"{'CPU seconds':<18}{'cases':>6}{'budget':>8}{'median':>8}{'worst':>8}")
    for (name, budget), times in seconds.items():
        print(f"{name:<18}{len(times):>6}{budget:>8.3f}{median(times):>8.3f}{max(times):>8.3f}")
    return int(any(max(times) > TOLERANCE * budget for (_, budget), times in seconds.items()))


if __name__ == "__main__":
    sys.exit(main())
