"""How strong the lords are.

Run `python -m benchmarks.lords`. It exits with 1 if a target is missed.

Every share of points counts a draw as half, and comes from wars that `rules.war` fought after the
plans were chosen.
"""

import sys
from collections.abc import Callable
from dataclasses import replace
from random import Random
from time import process_time

import numpy as np

from benchmarks.best_reply import best_reply
from fronts.forecast.lords import Lord, Mix, mix_of
from fronts.forecast.plans import Plans
from rules.war import Army, Side, Speciality
from rules.war.fronts import Plan, even_split, fight_war, war_winner
from rules.war.war_armies import numbered_army
from sandbox.default_units import DEFAULT_UNITS

WARS = 2_000
ARCHER, AXE, SPEAR, SWORD, CAVALRY = DEFAULT_UNITS
_DEADLY = (
    replace(ARCHER, max_damage=8),
    replace(AXE, min_damage=4, max_damage=9),
    SPEAR,
    replace(SWORD, armor=4),
    replace(CAVALRY, hp=5),
)
_RESHUFFLED = (
    replace(ARCHER, hp=4, armor=1),
    replace(AXE, specialities=(Speciality("sword", 100),)),
    replace(SPEAR, ranged=True, specialities=()),
    replace(SWORD, hp=9, armor=2),
    replace(CAVALRY, min_damage=3, max_damage=8, armor=0),
)
ARMIES = {
    "20 of each": Army.of(dict.fromkeys(DEFAULT_UNITS, 20)),
    **{f"the site's army {n}": numbered_army(DEFAULT_UNITS, n) for n in (0, 1, 2)},
    "deadlier stats": numbered_army(_DEADLY, 3),
    "two ranged types": numbered_army(_RESHUFFLED, 4),
}

Player = Callable[[], Plan]


def points(first: Player, second: Player, rng: Random, wars: int = WARS) -> float:
    worth = {Side.ATTACKER: 1.0, None: 0.5, Side.DEFENDER: 0.0}
    fought = (fight_war(first(), second(), rng) for _ in range(wars))
    return sum(worth[war_winner(front.winner for front in war)] for war in fought) / wars


def playing(mix: Mix, army: Army, rng: Random) -> Player:
    return lambda: mix.draw(army, rng)


def always(plan: Plan) -> Player:
    return lambda: plan


def at_random(army: Army, rng: Random) -> Player:
    plans = Plans.at_random(army, WARS, np.random.default_rng(0))
    return lambda: plans.plan(rng.randrange(WARS))


def queen(name: str, army: Army) -> tuple[float, float, float]:
    rng, start = Random(0), process_time()
    mix = mix_of(Lord.QUEEN, army)
    seconds = process_time() - start
    lord, even, reply = playing(mix, army, rng), even_split(army), best_reply(army, mix)
    shares = (
        points(lord, always(even), rng),
        points(lord, at_random(army, rng), rng),
        points(always(reply), lord, rng),
    )
    print(f"{name:<20}{army.size:>9}{seconds:>9.2f}", *(f"{share:>8.1%}" for share in shares))
    return shares


def lords(army: Army) -> None:
    rng = Random(0)
    mixes = {lord: mix_of(lord, army) for lord in Lord}
    opponents = at_random(army, rng), playing(mixes[Lord.QUEEN], army, rng)
    print(f"\n{'20 of each':<20}{'random':>9}{'queen':>9}{'reply':>9}")
    for lord, mix in mixes.items():
        player = playing(mix, army, rng)
        shares = [points(player, each, rng) for each in opponents]
        shares.append(points(always(best_reply(army, mix)), player, rng))
        print(f"{lord:<20}", *(f"{share:>8.1%}" for share in shares))


def main() -> int:
    print(f"{'The Queen':<20}{'warriors':>9}{'CPU s':>9}{'even':>9}{'random':>9}{'reply':>9}")
    even, random, reply = zip(*(queen(name, army) for name, army in ARMIES.items()), strict=True)
    lords(ARMIES["20 of each"])
    targets = {
        f"at least 85% against the even split ({min(even):.1%})": min(even) >= 0.85,
        f"at least 75% against random plans ({min(random):.1%})": min(random) >= 0.75,
        f"at most 60% to the best reply ({max(reply):.1%})": max(reply) <= 0.6,
    }
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
