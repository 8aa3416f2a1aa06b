"""Plays a scripted month. Run as `python -m benchmarks.month`; it exits with 1 if a check fails."""

import argparse
import sys
from statistics import median

from rules.war import Army, BattleRules
from rules.war.recruiting import starting_armies
from rules.war.rewards import Rewards
from sandbox.month.armies import PRICES, chance, even_mix, price
from sandbox.month.campaign import safe_party, stock_rungs
from sandbox.month.checks import cast, checks, gambles
from sandbox.month.roles import CAST, play
from sandbox.month.world import World


def print_gambles() -> None:
    print("| Enemy's price | Mean loot : mean dead at 80%, by ground and by the type sent |")
    first, second = starting_armies(PRICES)
    both = first.merge(second)
    larger = (Army.of({unit: n * times for unit, n in both.troops}) for times in (2, 4))
    for enemy in (first, second, both, *larger):
        cells = (
            ", ".join(f"{loot:.0f}:{dead:.0f}" for loot, dead in gambles(enemy, rules, Rewards()))
            for rules in BattleRules
        )
        print(f"| {price(enemy)} | {' | '.join(cells)} |")


def print_rungs() -> None:
    print("| Rung | Price | Third star up to | Chance there: lesson, even mix | Gold for 95% |")
    for rung in stock_rungs():
        gold = rung.marks.three
        taught, mix = (
            chance(rung.rules, army, rung.army) for army in (rung.taught(gold), even_mix(gold))
        )
        cells = (price(rung.army), gold, f"{taught:.0%}, {mix:.0%}", price(safe_party(rung)))
        print(f"| {rung.place} | {' | '.join(map(str, cells))} |")


def print_roles(world: World) -> None:
    print("| Role | Attacks | Loot | Rating: least, median, most | Stars | Day of the last |")
    for role in CAST:
        players = cast(world, role)
        ratings = sorted(each.rating for each in players)
        cells = (
            median(each.attacks for each in players),
            median(each.loot for each in players),
            f"{ratings[0]}, {median(ratings):.0f}, {ratings[-1]}",
            median(each.stars.total() for each in players),
            " ".join(str(each.day_of_last_star) for each in players if each.day_of_last_star),
        )
        print(f"| {role} | {' | '.join(map(str, cells))} |")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--days", type=int, default=30)
    options = parser.parse_args()
    print_gambles()
    print_rungs()
    print_roles(world := play(options.seed, options.days))
    results = checks(world)
    for words, holds in results.items():
        print("ok    " if holds else "FAILED", words)
    return int(not all(results.values()))


if __name__ == "__main__":
    sys.exit(main())
