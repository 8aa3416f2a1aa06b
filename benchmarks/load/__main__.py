"""Run as `python -m benchmarks.load`. It exits with 1 if a target is missed."""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from statistics import harmonic_mean, median
from typing import Any

from sandbox.harness.client import Client, Response
from sandbox.harness.server import Server
from sandbox.harness.site import ROOT, scratch_site

#: New players for each round. Each makes as many requests as their card game has moves, about 55.
CLIENTS = 4
LEAST_SHARE_OF_FLOOR = 0.5
MOST_SLOWDOWN = 1.5

Visitor = dict[str, Any]


def card_move(client: Client, visitor: Visitor, step: int) -> Response:
    client.headers["HX-Request"] = "true"
    form = {"game": visitor["game"], "step": step, "move": visitor["moves"][step]}
    return client.post("/cards/", form)


REQUESTS: dict[str, Callable[[Client, Visitor, int], Response]] = {
    "floor": lambda client, visitor, step: client.get("/floor/"),
    "card move": card_move,
    "army page": lambda client, visitor, step: client.get(f"/armies/{visitor['army']}/"),
    "opponents": lambda client, visitor, step: client.get("/battles/"),
    "rankings": lambda client, visitor, step: client.get("/battles/rankings/"),
}


#: Timed for the record, once for each visitor and before the server has drawn anything for them.
ONCE = {
    "opponents, first visit": "/battles/",
    "search for one name": "/battles/?q=player+1234",
    "jump to own place": "/battles/rankings/?me",
}


def time_once(server: Server, visitors: list[Visitor], path: str) -> float:
    """The median of milliseconds, with one request at a time."""
    times = []
    with Client(server, headers={"Accept-Encoding": "gzip"}) as client:
        for visitor in visitors:
            client.cookies.update(visitor["cookies"])
            began = time.perf_counter()
            if location := client.get(path).location:
                client.get(location.partition("#")[0])
            times.append(1000 * (time.perf_counter() - began))
    return median(times)


def measure(server: Server, visitors: list[Visitor], name: str) -> float:
    """Requests a second. Rounds are short, so that a busy host slows all the pages alike."""

    def visit(visitor: Visitor) -> int:
        with Client(server, visitor["cookies"], {"Accept-Encoding": "gzip"}) as client:
            for step in range(len(visitor["moves"])):
                if (status := REQUESTS[name](client, visitor, step).status) != 200:
                    sys.exit(f"{name} answered {status}:\n{server.output}")
        return len(visitor["moves"])

    began = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        count = sum(pool.map(visit, visitors))
    rate = count / (time.perf_counter() - began)
    if name == "card move":
        _check_games_ended(server, visitors)
    return rate


def _check_games_ended(server: Server, visitors: list[Visitor]) -> None:
    """A refused move answers 200 as well, and faster. Only a game that ended has a replay."""
    with Client(server) as client:
        if any(client.get(f"/cards/games/{each['game']}/").status != 200 for each in visitors):
            sys.exit("Some card moves were not played.")


def start_site(stack: ExitStack, size: int, visitors: int) -> tuple[Server, list[Visitor]]:
    print(f"Creating {size:,} commanders", file=sys.stderr)
    site = stack.enter_context(scratch_site(DJANGO_SETTINGS_MODULE="benchmarks.load.settings"))
    site.manage("migrate")
    command = [sys.executable, "-m", "benchmarks.load.population", str(size), str(visitors)]
    printed = subprocess.check_output(command, env=site.environment, cwd=ROOT)
    return stack.enter_context(site.serve()), json.loads(printed)


def report(rates: dict[tuple[int, str], float], small: int, large: int) -> bool:
    print(f"{'':10} {small:>8,} of floor {large:>8,} of floor  slowdown")
    met = True
    for name in REQUESTS:
        shares = [rates[size, name] / rates[size, "floor"] for size in (small, large)]
        slowdown = rates[small, name] / rates[large, name]
        missed = min(shares) < LEAST_SHARE_OF_FLOOR or slowdown > MOST_SLOWDOWN
        met &= not missed
        print(
            f"{name:10} {rates[small, name]:6.0f}/s {shares[0]:8.2f} {rates[large, name]:6.0f}/s "
            f"{shares[1]:8.2f} {slowdown:9.2f}{'  MISSED' if missed else ''}"
        )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--rounds", type=int, default=20, help="their rates are averaged")
    options = parser.parse_args()
    samples = defaultdict(list)
    with ExitStack() as stack:
        visitors = CLIENTS * options.rounds
        sites = {size: start_site(stack, size, visitors) for size in options.sizes}
        for name, path in ONCE.items():
            times = [time_once(server, everyone[:20], path) for server, everyone in sites.values()]
            print(f"{name}: {times[0]:.1f} ms, then {times[1]:.1f} ms")
        for number in range(options.rounds):
            print(f"Round {number + 1} of {options.rounds}", file=sys.stderr)
            for name in REQUESTS:
                for size, (server, everyone) in sites.items():
                    rate = measure(server, everyone[number :: options.rounds], name)
                    samples[size, name].append(rate)
    rates = {key: harmonic_mean(values) for key, values in samples.items()}
    sys.exit(0 if report(rates, *options.sizes) else 1)


if __name__ == "__main__":
    main()
