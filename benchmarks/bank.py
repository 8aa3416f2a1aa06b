"""The bank test at length: 16 clients race over 2 server processes, and the books must balance.

Run `python -m benchmarks.bank`. It uses SQLite, or a scratch database on the PostgreSQL server
that DATABASE_URL names. It exits with 1 if it finds a fault.
"""

import sys
import time
from argparse import ArgumentParser
from dataclasses import replace

from django.db import connection

from sandbox.harness.site import ROOT, Site, scratch_site

FAULTS_SHOWN = 10


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--operations", type=int, default=10_000)
    parser.add_argument("--without-locking", action="store_true", help="show that it can fail")
    options = parser.parse_args()
    with scratch_site() as site:
        site.set_up_django()
        if options.without_locking:
            unlocked = (sys.executable, "-m", "sandbox.banking.unlocked")
            site = replace(site, program=unlocked, working_dir=ROOT)
        faults = run(site, options.operations)
        connection.close()
    print(f"{len(faults):,} faults", *faults[:FAULTS_SHOWN], sep="\n  ")
    sys.exit(bool(faults))


def run(site: Site, operations: int) -> list[str]:
    # These import models, which needs Django set up.
    from sandbox.banking.audit import audit
    from sandbox.banking.operations import WEIGHTS
    from sandbox.banking.race import race
    from sandbox.banking.world import RATE_LIMITS, create_world

    site = site.configured(HEROES_RATE_LIMITS=RATE_LIMITS)
    with site.serve() as first, site.serve() as second:
        world = create_world()
        began = time.perf_counter()
        journal = race(world, [first, second], operations)
        seconds = time.perf_counter() - began
    print(f"{connection.display_name}: {len(journal.entries):,} operations in {seconds:.0f} s")
    print(f"{'':18}{'forms':>8}{'sent twice':>12}{'accepted':>10}")
    for operation in WEIGHTS:
        entries = [entry for entry in journal.entries if entry.operation is operation]
        twice = sum(entry.copies_sent > 1 for entry in entries)
        accepted = sum(bool(entry.redirects) for entry in entries)
        print(f"{operation.__name__:18}{len(entries):8,}{twice:12,}{accepted:10,}")
    print(f"{len(journal.errors):,} error pages, {len(journal.silences):,} requests unanswered")
    return audit(world, journal) + journal.errors + journal.silences


if __name__ == "__main__":
    main()
