"""Consistent copies of a live SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone


def default_path(label: str = "backup") -> Path:
    return settings.DATA_DIR / "backups" / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(destination: Path) -> None:
    """The copy appears under its name only when it is whole."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        connection.ensure_connection()
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
            # One file, with no write-ahead log to lose on the way.
            copy.execute("PRAGMA journal_mode=DELETE")
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def check(backup: Path) -> None:
    """Raises sqlite3.Error unless this is an undamaged database of this site's."""
    with closing(_open_read_only(backup)) as copy:
        copy.execute("SELECT count(*) FROM armies_commander")
        [verdict] = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("it is damaged")


def restore(backup: Path) -> None:
    """Writes through SQLite: a file copied into place would be mixed with the old one's log."""
    connection.ensure_connection()
    with closing(_open_read_only(backup)) as copy:
        copy.backup(connection.connection)


def _open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
