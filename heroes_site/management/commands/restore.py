import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from heroes_site import backups


class Command(BaseCommand):
    help = "Replaces the SQLite database with a backup, after backing up what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` or `serve` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        backups.check(path)
        try:
            if connection.introspection.table_names():
                backups.back_up(replaced := backups.default_path("before-restore"))
                self.stdout.write(f"The database as it was is saved in {replaced}")
            backups.restore(path)
        except (OSError, sqlite3.Error, DatabaseError, backups.BackupError) as error:
            database = connection.settings_dict["NAME"]
            raise CommandError(
                f"Can't replace {database}: {error}. If it is damaged, move it and its -wal and "
                "-shm files away first."
            ) from None
        self.stdout.write(f"Restored {path}")
