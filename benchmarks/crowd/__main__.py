"""What a crowd, or one greedy client, does to everyone else.

Run `python -m benchmarks.crowd [CASE…]`, on Linux. It uses SQLite or, with --postgres, a PostgreSQL
server of its own. It exits with 1 if a target is missed.
"""

import os
import sys
from argparse import ArgumentParser
from contextlib import ExitStack

from django.db import connection

from sandbox.harness.cluster import running_cluster
from sandbox.harness.site import scratch_site

CASES = ("connections", "cpu", "processes", "greedy", "settling")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--seconds", type=float, default=5, help="for each measurement")
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"there is no case {unknown.pop()}")
    with ExitStack() as stack:
        if options.postgres:
            os.environ["DATABASE_URL"] = stack.enter_context(running_cluster()).url
        # Random moves lose a game in seconds, so the players need more deals than people do.
        limits = "deal=999999/60, guest_deal=999999/60"
        site = stack.enter_context(
            scratch_site(HEROES_TRUSTED_PROXY="127.0.0.1", HEROES_RATE_LIMITS=limits)
        )
        site.set_up_django()
        stack.callback(connection.close)

        # These import models, which needs Django set up.
        from benchmarks.crowd import greedy, rates, settling

        seconds = options.seconds
        cases = {
            "connections": lambda: rates.by_connections(site, seconds),
            "cpu": lambda: rates.cpu_of_a_move(site, seconds),
            "processes": lambda: rates.by_processes(site, seconds),
            "greedy": lambda: greedy.measure(site, seconds),
            "settling": lambda: settling.measure(site, seconds),
        }
        missed = False
        for name in options.cases or CASES:
            print(f"\n{name}, on {connection.display_name}")
            for line, is_met in cases[name]():
                print(f"  {line}{'' if is_met else '  MISSED'}", flush=True)
                missed |= not is_met
    sys.exit(missed)


if __name__ == "__main__":
    main()
