"""A class of 35 behind one address signs up, and then starts each kind of game in ten seconds.

Run `python -m benchmarks.classroom`. It exits with 1 if anyone is refused or waits too long, or
the site takes too much memory.
"""

import sys
from argparse import ArgumentParser
from contextlib import closing

from django.db import connection

from sandbox.harness.site import scratch_site


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--guests", action="store_true", help="nobody signs up")
    parser.add_argument("--soak", type=float, default=0, metavar="MINUTES", help="then play on")
    options = parser.parse_args()
    with scratch_site() as site:
        site.set_up_django()
        # It imports models, which needs Django set up.
        from benchmarks.classroom.lesson import lesson

        missed = False
        with site.serve() as server, closing(connection):
            for line, is_met in lesson(server, options.guests, options.soak):
                print(f"{line}{'' if is_met else '  MISSED'}", flush=True)
                missed |= not is_met
            if missed:
                print(server.output)
    sys.exit(missed)


if __name__ == "__main__":
    main()
