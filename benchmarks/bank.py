"""The bank test at length: 16 clients race over 2 servers, and the books must balance.

Run `python -m benchmarks.bank`. It uses SQLite; with --postgres, a PostgreSQL server of its own; or
a scratch database on the server that DATABASE_URL names. It exits with 1 if it finds a fault.
"""

import os
import sys
import time
from argparse import ArgumentParser
from contextlib import ExitStack
from dataclasses import replace

from django.db import connection

from sandbox.harness.cluster import running_cluster
from sandbox.harness.site import ROOT, scratch_site

FAULTS_SHOWN = 20


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=0, help="SIGKILLs of a server")
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--stops", type=int, default=0, help="immediate stops of PostgreSQL")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop early")
    parser.add_argument("--without-locking", action="store_true", help="show that it can fail")
    options = parser.parse_args()
    if options.stops and not options.postgres:
        parser.error("--stops needs --postgres")
    with ExitStack() as stack:
        if cluster := stack.enter_context(running_cluster()) if options.postgres else None:
            os.environ["DATABASE_URL"] = cluster.url
        site = stack.enter_context(scratch_site())
        site.set_up_django()
        stack.callback(connection.close)
        if options.without_locking:
            unlocked = (sys.executable, "-m", "sandbox.banking.unlocked")
            site = replace(site, program=unlocked, working_dir=ROOT)

        # These import models, which needs Django set up.
        from sandbox.banking.branches import open_branches
        from sandbox.banking.mixes import LONG_RUN
        from sandbox.banking.trial import Trial

        trial = Trial(stack.enter_context(open_branches(site)), LONG_RUN, cluster)
        deadline = time.monotonic() + 60 * options.minutes
        for progress in trial.run(options.operations, options.kills, options.stops):
            _say(progress)
            if time.monotonic() > deadline:
                break
        faults = trial.faults()
        _say(trial.summary())
        if faults:
            _say(f"What the servers logged:\n{trial.branches.output}")
    _say("\n  ".join([f"{len(faults):,} faults", *faults[:FAULTS_SHOWN]]))
    sys.exit(bool(faults))


def _say(text: str) -> None:
    print(text, flush=True)


if __name__ == "__main__":
    main()
