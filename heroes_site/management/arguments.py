"""Kinds of value that the host's commands take."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from django.core.management.base import CommandError

from heroes_site import versions
from heroes_site.backups import BackupError, sqlite

_HOURS_IN_A_YEAR = 366 * 24


def count_up_to(most: int) -> Callable[[str], int]:
    def count(typed: str) -> int:
        if not (typed.strip().isdecimal() and 1 <= int(typed) <= most):
            raise ArgumentTypeError(f"must be a whole number from 1 to {most:,}, not {typed!r}")
        return int(typed)

    return count


def hours(typed: str) -> timedelta:
    number = float(typed.replace(",", "."))
    if not 0 <= number <= _HOURS_IN_A_YEAR:
        raise ArgumentTypeError(f"must be from 0 (never) to {_HOURS_IN_A_YEAR:,} hours")
    return timedelta(hours=number)


def require_backup(path: Path) -> None:
    """Stops the command unless this is an undamaged SQLite database that this code can open."""
    try:
        migrations = sqlite.check(path)
    except BackupError as error:
        raise CommandError(f"{path} is not a usable backup: {error}.") from None
    if ("armies", "0001_initial") not in migrations:
        raise CommandError(f"{path} is not a usable backup: it is not this site's database.")
    if why := versions.why_too_new(migrations):
        raise CommandError(f"{path} {why}. Install that version first.")
