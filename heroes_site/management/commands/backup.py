import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from heroes_site import backups


class Command(BaseCommand):
    help = "Copies the database, consistently, even while the site is running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path",
            nargs="?",
            help="a new file, or a folder (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: str | None, **options: Any) -> None:
        try:
            tables = connection.introspection.table_names()
        except DatabaseError as error:
            raise CommandError(f"Can't read the database: {error}") from None
        if not tables:
            raise CommandError("The database is empty: there is nothing to back up.")
        destination = _destination(path)
        if destination.exists():
            raise CommandError(f"{destination} exists already; choose another name.")
        try:
            backups.back_up(destination)
        except (OSError, backups.BackupError) as error:
            raise CommandError(f"Can't write {destination}: {error}") from None
        self.stdout.write(str(destination))


def _destination(typed: str | None) -> Path:
    default = backups.default_path()
    if typed is None:
        return default
    is_folder = typed.endswith(("/", os.sep)) or Path(typed).is_dir()
    return Path(typed, default.name) if is_folder else Path(typed)
