"""How often the bots win the March on each level, and what each banner and company is worth.

python -m benchmarks.march [levels|banners|companies] [--runs N] [--only LEVEL ...]
"""

import argparse
import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from statistics import fmean, stdev

from march.forecast.bots import BOTS, play_run
from march.forecast.odds import choices, odds_against
from march.forecast.planner import planner
from rules.march import BANNERS, LEVELS, Band, History, March, Move, Road, Status
from sandbox.default_units import DEFAULT_UNITS

#: Where the planner wins about half of its runs without a banner.
BARE_LEVEL = 5
COMPANY_LEVEL = 4


def roads(level: int, runs: int, *, banners: bool = True) -> Iterator[Road]:
    return (Road.lay(str(seed), level, DEFAULT_UNITS, banners=banners) for seed in range(runs))


def won(history: History) -> bool:
    return history.march.status is Status.WON


def chances(history: History) -> list[float]:
    """Of its fights. Asked at once, while the planner's odds are in the cache."""
    return [
        odds_against(step.before, step.card, rough=True).wins[
            choices(DEFAULT_UNITS).index(step.move.sent)
        ]
        for step in history.steps
        if isinstance(step.card, Band)
    ]


def levels(runs: int, numbers: Iterable[int] = LEVELS) -> None:
    print("| Level | Random | Greedy | Planner | Its fights in doubt | Seconds a run, most |")
    for level in numbers:
        shares = [
            fmean(won(play_run(BOTS[name], road)) for road in roads(level, runs))
            for name in ("random", "greedy")
        ]
        wins, doubts, seconds = [], [], []
        for road in roads(level, runs):
            began = time.process_time()
            history = play_run(planner, road)
            seconds.append(time.process_time() - began)
            wins.append(won(history))
            doubts += [0.1 < chance < 0.9 for chance in chances(history)]
        cells = " | ".join(f"{share:.1%}" for share in (*shares, fmean(wins), fmean(doubts)))
        print(f"| {level} | {cells} | {max(seconds):.1f} |", flush=True)


def banners(runs: int) -> None:
    """Each is held from the start and alone, on the same roads."""

    def wins_with(*held: str) -> list[bool]:
        return [
            won(play_run(planner, replace(road, acts=(replace(road.acts[0], banners=held), *rest))))
            for road in roads(BARE_LEVEL, runs, banners=False)
            for rest in [road.acts[1:]]
        ]

    bare = wins_with()
    print(f"Without a banner the planner wins {fmean(bare):.0%} on level {BARE_LEVEL}.")
    for banner in BANNERS:
        gains = [100 * (a - b) for a, b in zip(wins_with(banner), bare, strict=True)]
        print(f"{banner}: {fmean(gains):+.0f} ± {stdev(gains) / runs**0.5:.0f} points", flush=True)


def companies(runs: int) -> None:
    """The planner plays as if the others, or as if that one, had been wiped out."""

    def share_with(keys: set[str]) -> float:
        def bot(march: March) -> Move:
            pairs = zip(DEFAULT_UNITS, march.companies, strict=True)
            counts = tuple(count * (unit.key in keys) for unit, count in pairs)
            return planner(replace(march, companies=counts))

        return fmean(won(play_run(bot, road)) for road in roads(COMPANY_LEVEL, runs))

    everyone = {unit.key for unit in DEFAULT_UNITS}
    print(f"With all five the planner wins {share_with(everyone):.0%} on level {COMPANY_LEVEL}.")
    for unit in DEFAULT_UNITS:
        without, alone = share_with(everyone - {unit.key}), share_with({unit.key})
        print(f"{unit.key}: without it {without:.0%}, with it alone {alone:.0%}", flush=True)


if __name__ == "__main__":
    studies = {study.__name__: study for study in (levels, banners, companies)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=studies, nargs="?", default="levels")
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--only", type=int, nargs="+", choices=LEVELS, help="these levels")
    arguments = parser.parse_args()
    if arguments.only:
        levels(arguments.runs, arguments.only)
    else:
        studies[arguments.study](arguments.runs)
