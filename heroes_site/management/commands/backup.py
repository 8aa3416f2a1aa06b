import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from heroes_site import backups, secret_key, versions
from heroes_site.management.arguments import count_up_to
from heroes_site.management.failures import in_one_line

#: The backups that this command has named itself. One that the host named is never deleted.
SERIES = "backup"


class Command(BaseCommand):
    help = "Copies the database, consistently, even while the site is running."
    requires_system_checks = []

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
        with in_one_line("Can't read the database"):
            if not versions.applied():
                name = connection.settings_dict["NAME"]
                raise CommandError(f"The database {name} is empty: there is nothing to back up.")
        secret_key.put_in_backups()
        if destination.exists():
            raise CommandError(f"{destination} exists already; choose another name.")
        with in_one_line(f"Can't write {destination}"):
            backups.back_up(destination, series)
        self.stdout.write(str(destination))
        if keep:
            with in_one_line("Can't delete an old backup"):
                backups.keep_newest(keep, series, destination.parent)


def _destination(typed: str | None) -> tuple[Path, str]:
    default = backups.default_path(SERIES)
    if typed is None:
        return default, SERIES
    if typed.endswith(("/", os.sep)) or Path(typed).is_dir():
        return Path(typed, default.name), SERIES
    return Path(typed), ""
