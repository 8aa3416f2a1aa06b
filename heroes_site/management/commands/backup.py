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
            type=Path,
            help="a new file or an existing folder (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, path: Path | None, **options: Any) -> None:
        try:
            tables = connection.introspection.table_names()
        except DatabaseError as error:
            raise CommandError(f"Can't read the database: {error}") from None
        if not tables:
            raise CommandError("The database is empty: there is nothing to back up.")
        default = backups.default_path()
        path = default if path is None else path / default.name if path.is_dir() else path
        if path.exists():
            raise CommandError(f"{path} exists already; choose another name.")
        try:
            backups.back_up(path)
        except (OSError, backups.BackupError) as error:
            raise CommandError(f"Can't write {path}: {error}") from None
        self.stdout.write(str(path))
