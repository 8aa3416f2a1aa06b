"""Runs the month in a temporary data folder, prints its figures and exits with 1 on a fault."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection

from sandbox.harness.site import Site

_FAULTS_SHOWN = 5


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks.month", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--commanders", type=_positive, default=100)
    parser.add_argument("--days", type=_positive, default=30)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="NAME=NUMBER",
        help="change a game setting, such as loot_percent=30",
    )
    parser.add_argument("--only", metavar="ROLE", help="give every commander this role")
    options = parser.parse_args()
    with TemporaryDirectory(prefix="heroes-month-") as folder:
        _start_site(folder)
        try:
            _change_settings(options.set, parser)
            return _run(options, parser)
        finally:
            connection.close()


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _start_site(folder: str) -> None:
    """Models can be imported only after this, hence the imports inside the functions below."""
    Site(Path(folder)).set_up_django()
    # The database is thrown away, so nothing needs to wait for the disk.
    connection.cursor().execute("PRAGMA synchronous=OFF")
    call_command("migrate", verbosity=0)


def _change_settings(changes: list[str], parser: ArgumentParser) -> None:
    from armies.models import GameSettings

    game_settings = GameSettings.load()
    names = [field.name for field in GameSettings._meta.fields if not field.primary_key]
    for name, _, value in (change.partition("=") for change in changes):
        if name not in names:
            parser.error(f"--set takes one of {', '.join(names)}, not {name!r}")
        setattr(game_settings, name, value)
    try:
        game_settings.full_clean()
    except ValidationError as error:
        parser.error(f"--set: {error}")
    game_settings.save()


def _run(options: Namespace, parser: ArgumentParser) -> int:
    from benchmarks.month import figures
    from sandbox.month import checks
    from sandbox.month.roles import ROLES, cast
    from sandbox.month.simulation import simulate

    roles = [role for role in ROLES if options.only in (None, role.name)]
    if not roles:
        parser.error(f"--only takes one of {', '.join(role.name for role in ROLES)}")
    diary = simulate(options.seed, cast(options.commanders, roles), options.days)
    for table in (figures.totals, figures.livings, figures.ladder):
        print(*table(diary), sep="\n", end="\n\n")
    faults = checks.faults(diary)
    for name, found in faults.items():
        print(f"{name.replace('_', ' ')}: {f'FAILED, {len(found)} faults' if found else 'ok'}")
        for fault in found[:_FAULTS_SHOWN]:
            print(f"  {fault}")
    print(f"\nSeed {options.seed}, {process_time():.0f} s of CPU time.")
    return int(any(faults.values()))


if __name__ == "__main__":
    sys.exit(main())
