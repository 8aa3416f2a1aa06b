"""Speed and memory of both engines, on Tactical battles with equal numbers of the five types.

Run `python -m benchmarks.battle_engines`. It exits with 1 if a target is missed. With
`--beside FOLDER`, it instead races the forecast against that of another checkout.

Times are CPU time, the best of several tries, which other work on the machine disturbs least.
Each figure comes from a fresh process, so that its peak memory is its own.
"""

import importlib
import platform
import resource
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import product
from multiprocessing import get_context
from random import Random
from statistics import median
from time import process_time

import numpy as np

from battles.forecast import forecast
from rules.war import Army, BattleRules, fight
from sandbox.default_units import DEFAULT_UNITS

#: Warriors a side, and how many battles the rules engine fights in one try.
RULES_RUNS = {10: 2_000, 1_000: 400, 100_000: 4, 1_000_000: 1}
FORECAST_RUNS = 10_000
TRIES = 5
MILLION = 1_000_000
#: The shares of the five types in the two armies of a race.
MIXES = {"uneven": ((6, 1, 4, 1, 3), (3, 4, 1, 6, 1)), "even": ((3,) * 5,) * 2}
RACE_RUNS, LAPS = {100: 10_000, 1_000: 4_000, 10_000: 1_000}, 9

#: Fights so many battles of an army against its twin, and returns the number of blows.
Engine = Callable[[Army, int], int]


@dataclass(frozen=True)
class Figures:
    seconds_a_battle: float
    blows_a_second: float
    peak_megabytes: float


def rules_engine(army: Army, runs: int) -> int:
    rng = Random(0)
    battles = (fight(BattleRules.TACTICAL, army, army, rng) for _ in range(runs))
    return sum(
        strike.blows for battle in battles for each in battle.rounds for strike in each.strikes
    )


def forecast_engine(army: Army, runs: int) -> int:
    return forecast(BattleRules.TACTICAL, army, army, runs, seed=0).blows


def measure(engine: Engine, size: int, runs: int) -> Figures:
    army = Army.of(dict.fromkeys(DEFAULT_UNITS, size // len(DEFAULT_UNITS)))
    times = []
    for _ in range(TRIES):
        start = process_time()
        blows = engine(army, runs)
        times.append(process_time() - start)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak_bytes = peak if sys.platform == "darwin" else peak * 1024
    return Figures(min(times) / runs, blows / min(times), peak_bytes / MILLION)


def report(name: str, engine: Engine, size: int, runs: int) -> Figures:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh_process:
        figures = fresh_process.submit(measure, engine, size, runs).result()
    print(
        f"{name:<9}{size:>10,}{runs:>8,}{figures.seconds_a_battle * 1000:>13.3f}"
        f"{1 / figures.seconds_a_battle:>12,.0f}{figures.peak_megabytes:>9.0f}"
    )
    return figures


def targets(rules: dict[int, Figures], forecasts: dict[int, Figures]) -> dict[str, bool]:
    """Each target with its figure, and whether it is met."""
    # A battle of 10 a side is all set-up, and says nothing about the speed of blows.
    speeds = [figures.blows_a_second / MILLION for size, figures in rules.items() if size > 10]
    slowest, spread = min(speeds), max(speeds) / min(speeds)
    largest = rules[MILLION].seconds_a_battle
    # The forecast draws most blows as counts and never rolls them, so it is timed by the battle.
    fast = 1 / forecasts[1_000].seconds_a_battle
    ratio = rules[1_000].seconds_a_battle * fast
    peak = max(figures.peak_megabytes for figures in (*rules.values(), *forecasts.values()))
    return {
        f"rules: at least 1M blows/s from 1,000 a side up ({slowest:.2f}M)": slowest >= 1,
        f"rules: linear time, a blow's cost varies under 2-fold ({spread:.2f})": spread < 2,
        f"rules: a million a side within 2 s ({largest:.2f} s)": largest <= 2,
        f"forecast: at least 20 times the rules at 1,000 a side ({ratio:.0f})": ratio >= 20,
        f"forecast: at least 25,000 battles/s at 1,000 a side ({fast:,.0f})": fast >= 25_000,
        f"both: under 300 MB at every size ({peak:.0f} MB)": peak < 300,
    }


def race(checkout: str) -> int:
    """The two take turns, so that each lap finds the machine equally busy for both."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "battles"]:
        del sys.modules[name]
    sys.path.insert(0, checkout)
    engines = importlib.import_module("battles.forecast").forecast, forecast
    print(f"{'armies':<8}{'a side':>8}{'theirs, µs':>12}{'ours, µs':>10}{'median ratio':>14}")
    for (name, mixes), (size, runs) in product(MIXES.items(), RACE_RUNS.items()):
        counts = ([round(size * share / sum(mix)) for share in mix] for mix in mixes)
        armies = [Army.of(dict(zip(DEFAULT_UNITS, each, strict=True))) for each in counts]
        laps = np.zeros((LAPS, len(engines)))
        for lap, (column, engine) in product(range(LAPS), enumerate(engines)):
            start = process_time()
            engine(BattleRules.TACTICAL, *armies, runs, lap)
            laps[lap, column] = (process_time() - start) / runs * MILLION
        (theirs, ours), ratio = laps.min(axis=0), median(laps[:, 0] / laps[:, 1])
        print(f"{name:<8}{size:>8,}{theirs:>12.1f}{ours:>10.1f}{ratio:>14.2f}")
    return 0


def main() -> int:
    parser = ArgumentParser()
    parser.add_argument("--beside", metavar="FOLDER")
    if checkout := parser.parse_args().beside:
        return race(checkout)
    print(f"Python {platform.python_version()}, NumPy {np.__version__}, {platform.machine()}")
    print(f"{'engine':<9}{'a side':>10}{'runs':>8}{'ms a battle':>13}{'battles/s':>12}{'MB':>9}")
    rules, forecasts = {}, {}
    for size, runs in RULES_RUNS.items():
        rules[size] = report("rules", rules_engine, size, runs)
        forecasts[size] = report("forecast", forecast_engine, size, FORECAST_RUNS)
    verdicts = targets(rules, forecasts)
    for target, met in verdicts.items():
        print("met   " if met else "MISSED", target)
    return int(not all(verdicts.values()))


if __name__ == "__main__":
    sys.exit(main())
