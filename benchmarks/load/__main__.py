"""Run as `python -m benchmarks.load`. It exits with 1 if a target is missed."""

import argparse
import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from statistics import median
from typing import Any

from benchmarks.march_moves import next_move
from sandbox.harness.client import Client, Response
from sandbox.harness.server import Server
from sandbox.harness.site import ROOT, scratch_site

#: Targets, as multiples of the floor's time on the larger site.
MOST_FOR_A_PAGE = 6
MOST_BY_NAME = {"card move": 3, "Today": 5, "a circle": 5}
MOST_SLOWDOWN = 1.5

PAGES = {
    "Today": "/",
    "a circle": "{circle}",
    "card table": "/cards/",
    "daily deal": "/cards/daily/",
    "card history": "/cards/games/",
    "armies": "/armies/",
    "an army": "/armies/{army}/",
    "split": "/armies/{army}/split/",
    "recruit": "/armies/{army}/recruit/",
    "compare": "/armies/compare/",
    "ledger": "/armies/gold/",
    "opponents": "/battles/",
    "opponents, a search": "/battles/?q={name}",
    "opponents, a search for part of a name": "/battles/?q={part_of_name}",
    "campaign": "/battles/ladder/",
    "attack": "/battles/attack/{rival_army}/",
    "reports": "/battles/reports/",
    "a report": "/battles/reports/{report}/",
    "rankings": "/battles/rankings/",
    "rankings, own page": "/battles/rankings/?me",
    "a profile": "/battles/commanders/{rival}/",
}

Visitor = dict[str, Any]


def visit(server: Server, visitor: Visitor) -> Iterator[tuple[str, float]]:
    """Each page once, then a whole card game and a March. The floor is timed between them all."""
    with Client(server, visitor["cookies"], {"Accept-Encoding": "gzip"}) as client:
        for name, path in PAGES.items():
            yield "floor", _timed(partial(client.get, "/floor/"))
            yield name, _timed(partial(client.get, path.format(**visitor)))
        client.headers["HX-Request"] = "true"
        for step, move in enumerate(visitor["moves"]):
            form = {"game": visitor["game"], "step": step, "move": move}
            yield "card move", _timed(partial(client.post, "/cards/", form))
        # A refused move answers 200 as well, and faster. Only a game that ended has a replay.
        if client.get(f"/cards/games/{visitor['game']}/").status != 200:
            sys.exit("Some card moves were not played.")
        client.post("/march/new/")
        table = client.get("/march/")
        while step_shown := table.field("step"):
            began = time.perf_counter()
            table = client.post("/march/", next_move(table))
            yield "March move", 1000 * (time.perf_counter() - began)
            if table.status != 200 or table.field("step") == step_shown:
                sys.exit("A move of the March was not played.")


def _timed(request: Callable[[], Response]) -> float:
    began = time.perf_counter()
    if (status := request().status) != 200:
        sys.exit(f"{request} answered {status}.")
    return 1000 * (time.perf_counter() - began)


def start_site(stack: ExitStack, size: int, visitors: int) -> tuple[Server, list[Visitor]]:
    print(f"Creating {size:,} commanders", file=sys.stderr)
    site = stack.enter_context(scratch_site(DJANGO_SETTINGS_MODULE="benchmarks.load.settings"))
    site.manage("migrate")
    command = [sys.executable, "-m", "benchmarks.load.population", str(size), str(visitors)]
    printed = subprocess.check_output(command, env=site.environment, cwd=ROOT)
    return stack.enter_context(site.serve()), json.loads(printed)


def report(small: dict[str, float], large: dict[str, float]) -> bool:
    print("| Request | Smaller site, ms | Larger site, ms | Times the floor | Slowdown |")
    met = True
    for name in ("floor", "card move", "March move", *PAGES):
        floors, slowdown = large[name] / large["floor"], large[name] / small[name]
        most = MOST_BY_NAME.get(name, MOST_FOR_A_PAGE)
        missed = floors > most or slowdown > MOST_SLOWDOWN
        met &= not missed
        figures = f"{small[name]:.1f} | {large[name]:.1f} | {floors:.1f} | {slowdown:.2f}"
        print(f"| {name} | {figures} |{' MISSED' if missed else ''}")
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[10_000, 100_000])
    parser.add_argument("--visitors", type=int, default=30, help="to each site")
    options = parser.parse_args()
    times: list[dict[str, list[float]]] = [defaultdict(list), defaultdict(list)]
    with ExitStack() as stack:
        sites = [start_site(stack, size, options.visitors + 1) for size in options.sizes]
        for server, visitors in sites:
            # One uncounted visitor makes the new server load its templates.
            list(visit(server, visitors.pop()))
        for number in range(options.visitors):
            for (server, visitors), samples in zip(sites, times, strict=True):
                for name, milliseconds in visit(server, visitors[number]):
                    samples[name].append(milliseconds)
    small, large = ({name: median(each) for name, each in site.items()} for site in times)
    sys.exit(0 if report(small, large) else 1)


if __name__ == "__main__":
    main()
