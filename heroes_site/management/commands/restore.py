from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from heroes_site import backups, locks, secret_key
from heroes_site.backups import sqlite
from heroes_site.management.arguments import require_backup
from heroes_site.management.failures import in_one_line


class Command(BaseCommand):
    help = "Replaces the SQLite database with a backup, after backing up what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` or `serve` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This restores SQLite only. Restore PostgreSQL with pg_restore.")
        require_backup(path)
        complaint = f"Can't replace {connection.settings_dict['NAME']}"
        advice = "If it is damaged, move it and its -wal and -shm files away first."
        try:
            with in_one_line(complaint, advice), locks.alone(locks.RUNNING):
                if connection.introspection.table_names():
                    secret_key.put_in_backups()
                    # Unchecked, as damage is the usual reason to restore.
                    backups.back_up(saved := backups.default_path("before-restore"), checked=False)
                    self.stdout.write(f"The database as it was is saved in {saved}")
                sqlite.restore(path)
                secret_key.agree_with_database()
        except locks.HeldError:
            raise CommandError("The site is running on this database. Stop it first.") from None
        self.stdout.write(f"Restored {path}")
