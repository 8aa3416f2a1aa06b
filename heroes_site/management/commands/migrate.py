from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import connection
from django.db.transaction import TransactionManagementError

from heroes_site import backups, notes, secret_key, versions
from heroes_site.data_folder import ON_POSTGRESQL
from heroes_site.management.failures import in_one_line

#: Of an unfinished upgrade: how many migrations the database had before it, and that backup.
_NOTE = "upgrade"


class Command(migrate.Command):
    help = "Upgrades the database, after backing it up."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)  # type: ignore[arg-type]
        parser.add_argument("--no-backup", action="store_true", help="you have made one yourself")
        parser.add_argument(
            "--if-needed", action="store_true", help="do nothing if the database is up to date"
        )

    def handle(self, *args: Any, no_backup: bool, if_needed: bool, **options: Any) -> None:
        with in_one_line("Can't use the database"):
            versions.refuse_newer_database()
            if options["plan"] or options["check_unapplied"]:
                super().handle(*args, **options)
                return
            secret_key.agree_with_database()
            if connection.vendor == "postgresql":
                (settings.DATA_DIR / ON_POSTGRESQL).touch()
            applied = versions.applied()
            is_needed = applied != versions.known() or notes.read(_NOTE)
            if if_needed and not is_needed:
                return
            way_back = ""
            if applied and not no_backup and (is_needed or options["migration_name"]):
                way_back = (
                    f"To go back, install the earlier version and restore {_back_up(applied)}"
                )
                self.stdout.write(f"Upgrading the database. {way_back}")
                self.stdout.flush()
        try:
            super().handle(*args, **options)
        except Exception as error:
            if not way_back:
                raise
            # On SQLite, Django's cleaning up after the failure may raise an error of its own.
            first = error.__context__ if isinstance(error, TransactionManagementError) else error
            cause = " ".join(f"{type(first).__name__}: {first}".split())
            raise CommandError(
                f"The upgrade failed ({cause}). Starting again takes it up. {way_back}"
            ) from error
        if options["migration_name"] or versions.applied() == versions.known():
            notes.write(_NOTE, "")


def _back_up(applied: set[versions.Migration]) -> Path:
    """Each migration commits on its own, so after a failure only the first backup goes back."""
    count_before, _space, noted = notes.read(_NOTE).partition(" ")
    if noted and int(count_before) != len(applied):
        return Path(noted)
    # Where the last try changed nothing, the earlier version may have been played on since.
    is_ours = noted and Path(noted).parent == backups.folder()
    path = Path(noted) if is_ours else backups.default_path("before-upgrade")
    with in_one_line(
        "The database needs an upgrade, but can't be backed up first",
        "Or back it up yourself, and run the command `migrate --no-backup`.",
    ):
        notes.write(_NOTE, "")
        backups.back_up(path)
    notes.write(_NOTE, f"{len(applied)} {path}")
    return path
