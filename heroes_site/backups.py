"""Consistent copies of a live database."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone


class BackupError(Exception):
    """The message names the cause."""


def default_path(label: str = "backup") -> Path:
    suffix = "sqlite3" if connection.vendor == "sqlite" else "dump"
    return settings.DATA_DIR / "backups" / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{suffix}"


def back_up(destination: Path) -> None:
    """The copy appears under its name only when it is whole."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        (_copy_sqlite if connection.vendor == "sqlite" else _dump_postgres)(partial)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def _copy_sqlite(destination: Path) -> None:
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(destination)) as copy:
            connection.connection.backup(copy)
            # One file, with no write-ahead log to lose on the way.
            copy.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        raise BackupError(error) from None


def _dump_postgres(destination: Path) -> None:
    if not (program := shutil.which("pg_dump")):
        raise BackupError("PostgreSQL's pg_dump is not on the PATH")
    # `dbshell` connects the same way. It keeps the password off the command line.
    (_, *address), secrets = connection.client.settings_to_cmd_args_env(
        connection.settings_dict, []
    )
    result = subprocess.run(
        [program, "--no-password", "--format=custom", "--file", destination, *address],
        env=os.environ | (secrets or {}),
        capture_output=True,
        text=True,
        errors="replace",
    )
    if result.returncode:
        raise BackupError(" ".join(result.stderr.split()))


def check(backup: Path) -> None:
    """Stops the command unless this is an undamaged database of this site's."""
    try:
        with closing(_open_read_only(backup)) as copy:
            copy.execute("SELECT count(*) FROM armies_commander")
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is damaged")
    except sqlite3.Error as error:
        raise CommandError(f"{backup} is not a usable backup: {error}.") from None


def restore(backup: Path) -> None:
    """Writes through SQLite: a file copied into place would be mixed with the old one's log."""
    connection.ensure_connection()
    with closing(_open_read_only(backup)) as copy:
        copy.backup(connection.connection)


def _open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
