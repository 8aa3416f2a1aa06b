import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError

from heroes_site.backups import BackupError

_NEARLY_NOTHING = 1024 * 1024


@contextmanager
def in_one_line(complaint: str, advice: str = "") -> Iterator[None]:
    """A failure of the disk or the database stops the command without a traceback."""
    try:
        yield
    except (OSError, sqlite3.Error, DatabaseError, BackupError) as error:
        # SQLite may call this a "disk I/O error", which sounds like damage.
        if shutil.disk_usage(settings.DATA_DIR).free < _NEARLY_NOTHING:
            advice = f"The disk that holds {settings.DATA_DIR} is full."
        cause = " ".join(str(error).split()).rstrip(".")
        raise CommandError(f"{complaint}: {cause}. {advice}".strip()) from error
