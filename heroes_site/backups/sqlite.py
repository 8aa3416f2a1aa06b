import sqlite3
from contextlib import closing
from pathlib import Path

from django.db import connection

from heroes_site.backups.errors import BackupError


def copy_to(destination: Path) -> None:
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(destination)) as copy:
            # A copy that fails is thrown away, so it needs no journal file.
            copy.execute("PRAGMA journal_mode=OFF")
            connection.connection.backup(copy)
            # One file, with no write-ahead log to lose on the way.
            copy.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.Error as error:
        raise BackupError(error) from None


def check(backup: Path) -> list[tuple[str, str]]:
    """Returns the migrations that it has had. Raises unless it is an undamaged database."""
    try:
        with closing(_open(backup)) as copy:
            if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise BackupError("the database is damaged")
            return copy.execute("SELECT app, name FROM django_migrations").fetchall()
    except sqlite3.Error as error:
        raise BackupError(error) from None


def restore(backup: Path) -> None:
    """Writes through SQLite: a file copied into place would be mixed with the old one's log."""
    connection.ensure_connection()
    with closing(_open(backup)) as copy:
        copy.backup(connection.connection)


def _open(backup: Path) -> sqlite3.Connection:
    # By its path: SQLite refuses the URI of a file on a Windows share, file://server/….
    if not backup.is_file():
        raise BackupError("there is no such file")
    copy = sqlite3.connect(backup)
    copy.execute("PRAGMA query_only=ON")
    return copy
