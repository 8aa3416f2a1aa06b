import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from heroes_site import backups
from heroes_site.management.arguments import count_up_to

#: The backups that this command has named itself. One that the host named is never deleted.
SERIES = "backup"


class Command(BaseCommand):
    help = "Copies the database, consistently, even while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            help="a new file, or a folder (default: backups/ in the data folder)",
        )
        parser.add_argument(
            "--keep",
            type=count_up_to(1_000_000),
            metavar="N",
            help="afterwards, delete all but the newest N backups that it made in that folder",
        )

    def handle(self, *args: Any, path: str | None, keep: int | None, **options: Any) -> None:
        destination, series = _destination(path)
        if keep and not series:
            raise CommandError(f"--keep needs a folder; end the path with {os.sep} to make one.")
        try:
            tables = connection.introspection.table_names()
        except DatabaseError as error:
            raise CommandError(f"Can't read the database: {error}") from None
        if not tables:
            raise CommandError("The database is empty: there is nothing to back up.")
        if destination.exists():
            raise CommandError(f"{destination} exists already; choose another name.")
        try:
            backups.back_up(destination, series)
        except (OSError, DatabaseError, backups.BackupError) as error:
            raise CommandError(f"Can't write {destination}: {error}") from None
        self.stdout.write(str(destination))
        try:
            if keep:
                backups.keep_newest(keep, series, destination.parent)
        except OSError as error:
            raise CommandError(f"Can't delete an old backup: {error}") from None


def _destination(typed: str | None) -> tuple[Path, str]:
    default = backups.default_path(SERIES)
    if typed is None:
        return default, SERIES
    if typed.endswith(("/", os.sep)) or Path(typed).is_dir():
        return Path(typed, default.name), SERIES
    return Path(typed), ""
