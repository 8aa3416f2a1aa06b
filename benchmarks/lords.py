"""How strong the lords are, and how fast the forecast that they lean on.

Run `python -m benchmarks.lords`. It exits with 1 if a target is missed. It takes the earlier
forecast from git, so it needs a checkout with its history.

Every share of points counts a draw as half, and comes from wars that `rules.war` fought after the
plans were chosen.
"""

import importlib
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any

import numpy as np

from battles.forecast import forecast
from benchmarks.best_reply import best_reply
from fronts.forecast.lords import Lord, Mix, mix_of
from fronts.forecast.plans import Plans
from rules.war import Army, BattleRules, Side, Speciality
from rules.war.fronts import Plan, even_split, fight_war, war_winner
from rules.war.hosts import numbered_host
from sandbox.default_units import DEFAULT_UNITS

RELEASE = "112539f"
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
HOSTS = {
    "20 of each": Army.of(dict.fromkeys(DEFAULT_UNITS, 20)),
    **{f"the site's host {n}": numbered_host(DEFAULT_UNITS, n) for n in (0, 1, 2)},
    "deadlier stats": numbered_host(_DEADLY, 3),
    "two ranged types": numbered_host(_RESHUFFLED, 4),
}

Player = Callable[[], Plan]


def points(first: Player, second: Player, rng: Random, wars: int = WARS) -> float:
    worth = {Side.ATTACKER: 1.0, None: 0.5, Side.DEFENDER: 0.0}
    fought = (fight_war(first(), second(), rng) for _ in range(wars))
    return sum(worth[war_winner(front.winner for front in war)] for war in fought) / wars


def playing(mix: Mix, host: Army, rng: Random) -> Player:
    return lambda: mix.draw(host, rng)


def at_random(host: Army, rng: Random) -> Player:
    plans = Plans.at_random(host, WARS, np.random.default_rng(0))
    return lambda: plans.plan(rng.randrange(WARS))


def queen(name: str, host: Army) -> tuple[float, float, float]:
    rng, start = Random(0), process_time()
    mix = mix_of(Lord.QUEEN, host)
    seconds = process_time() - start
    lord, even, reply = playing(mix, host, rng), even_split(host), best_reply(host, mix)
    shares = (
        points(lord, lambda: even, rng),
        points(lord, at_random(host, rng), rng),
        points(lambda: reply, lord, rng),
    )
    print(f"{name:<20}{host.size:>9}{seconds:>9.1f}", *(f"{share:>8.1%}" for share in shares))
    return shares


def ladder(host: Army) -> None:
    rng = Random(0)
    strongest = playing(mix_of(Lord.QUEEN, host), host, rng)
    print(f"\n{'20 of each':<20}{'random':>9}{'queen':>9}")
    for lord in Lord:
        player = playing(mix_of(lord, host), host, rng)
        shares = (points(player, each, rng, 1000) for each in (at_random(host, rng), strongest))
        print(f"{lord:<20}", *(f"{share:>8.1%}" for share in shares))


def released_forecast(folder: Path) -> Any:
    """The release's package under another name, so that both can be loaded at once."""

    def git(*arguments: str) -> str:
        return subprocess.check_output(["git", *arguments], encoding="utf-8")

    (package := folder / "released_forecast").mkdir()
    for name in git("ls-tree", "--name-only", f"{RELEASE}:battles/forecast").split():
        source = git("show", f"{RELEASE}:battles/forecast/{name}")
        (package / name).write_text(source.replace("battles.forecast", package.name), "utf-8")
    sys.path.append(str(folder))
    return importlib.import_module(package.name).forecast


def speed_up() -> float:
    """The two take turns, and each is given its best time."""
    army, runs = HOSTS["20 of each"], 10_000
    with TemporaryDirectory() as folder:
        engines = {"before": released_forecast(Path(folder)), "after": forecast}
    times: dict[str, list[float]] = {name: [] for name in engines}
    for _ in range(15):
        for name, engine in engines.items():
            start = process_time()
            engine(BattleRules.TACTICAL, army, army, runs, 0)
            times[name].append((process_time() - start) / runs)
    before, after = (min(each) * 1e6 for each in times.values())
    print(f"A Tactical battle of 100 a side: {before:.1f} µs before, {after:.1f} µs after\n")
    return before / after


def main() -> int:
    gain = speed_up()
    print(f"{'The Queen':<20}{'warriors':>9}{'CPU s':>9}{'even':>9}{'random':>9}{'reply':>9}")
    even, random, reply = zip(*(queen(name, host) for name, host in HOSTS.items()), strict=True)
    ladder(HOSTS["20 of each"])
    targets = {
        f"the forecast twice as fast at 100 a side ({gain:.2f})": gain >= 2,
        f"at least 85% against the even split ({min(even):.1%})": min(even) >= 0.85,
        f"at least 75% against random plans ({min(random):.1%})": min(random) >= 0.75,
        f"at most 60% to the best reply ({max(reply):.1%})": max(reply) <= 0.6,
    }
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    return int(not all(targets.values()))


if __name__ == "__main__":
    sys.exit(main())
