import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection

from heroes_site import backups, locks
from heroes_site.backups import sqlite
from heroes_site.management.arguments import require_backup


class Command(BaseCommand):
    help = "Replaces the SQLite database with a backup, after backing up what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` or `serve` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        require_backup(path)
        try:
            with locks.site_stopped():
                if connection.introspection.table_names():
                    self._save_what_is_replaced()
                sqlite.restore(path)
        except locks.SiteRunningError:
            raise CommandError("The site is running on this database. Stop it first.") from None
        except (OSError, sqlite3.Error, DatabaseError, backups.BackupError) as error:
            database = connection.settings_dict["NAME"]
            raise CommandError(
                f"Can't replace {database}: {error}. If it is damaged, move it and its -wal and "
                "-shm files away first."
            ) from None
        self.stdout.write(f"Restored {path}")

    def _save_what_is_replaced(self) -> None:
        """Unchecked, as damage is the usual reason to restore."""
        saved = backups.default_path("before-restore")
        saved.parent.mkdir(exist_ok=True)
        saved.touch(mode=0o600)
        sqlite.copy_to(saved)
        self.stdout.write(f"The database as it was is saved in {saved}")
