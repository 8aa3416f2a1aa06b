"""Kinds of value that the host's commands take."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from django.core.management.base import CommandError

from armies.models import Commander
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
    if not 0 < number <= _HOURS_IN_A_YEAR:
        raise ArgumentTypeError(f"must be above 0 and at most {_HOURS_IN_A_YEAR:,} hours")
    return timedelta(hours=number)


def require_backup(path: Path) -> None:
    """Stops the command unless this is an undamaged SQLite database of this site's."""
    try:
        sqlite.check(path, Commander._meta.db_table)
    except BackupError as error:
        raise CommandError(f"{path} is not a usable backup: {error}.") from None
