"""Consistent copies of a live database."""

import shutil
import time
from contextlib import closing, suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from heroes_site import locks
from heroes_site.backups import journal, postgres, sqlite
from heroes_site.backups.errors import BackupError

__all__ = ["BackupError"]

_FIRST_BYTES = {"sqlite": b"SQLite", "postgresql": b"PGDMP"}
_LONGEST_BACKUP = timedelta(days=1)


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def default_path(label: str = "backup") -> Path:
    suffix = "sqlite3" if connection.vendor == "sqlite" else "dump"
    return folder() / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{suffix}"


def back_up(destination: Path, series: str = "", *, checked: bool = True) -> None:
    """The copy appears under its name only when it is whole and, if `checked`, sound.

    `keep_newest` deletes only the backups of the series that it is given.
    """
    destination.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    clear_partial_files(destination.parent)
    partial = destination.with_name(destination.name + ".partial")
    with closing(locks.share(locks.BACKING_UP)):
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        try:
            if connection.vendor == "sqlite":
                sqlite.copy_to(partial)
                if checked:
                    sqlite.check(partial)
            else:
                postgres.dump_to(partial)
            partial.replace(destination)
        finally:
            partial.unlink(missing_ok=True)
    if checked:
        journal.add(destination, series)


def require_room() -> None:
    """A backup that nobody asked for must not take the room that the database needs to grow."""
    if connection.vendor == "sqlite":
        size = Path(connection.settings_dict["NAME"]).stat().st_size
        place = folder() if folder().exists() else settings.DATA_DIR
        if shutil.disk_usage(place).free < 2 * size:
            raise BackupError(f"the disk that holds {place} is nearly full")


def clear_partial_files(place: Path) -> None:
    """Those of killed backups. Outside the data folder, a new one may be another site's."""
    with suppress(locks.HeldError), locks.alone(locks.BACKING_UP):
        is_ours = place.resolve() == folder().resolve()
        for path in place.glob("*.partial" if is_ours else "backup-????????-*.partial"):
            if is_ours or time.time() - path.stat().st_mtime > _LONGEST_BACKUP.total_seconds():
                path.unlink()


def keep_newest(count: int, series: str, place: Path) -> None:
    """Deletes the series' older backups there. A file changed since is no longer ours."""
    here = [each for each in journal.entries(series) if Path(each.path).parent == place.resolve()]
    for entry in [each for each in here if each.is_intact][:-count]:
        Path(entry.path).unlink(missing_ok=True)


def last_backup_at(series: str | None = None) -> datetime | None:
    """Of those that are still there, and of the kind of database that the site is now on."""
    for entry in reversed(journal.entries(series)):
        with suppress(OSError), Path(entry.path).open("rb") as file:
            if entry.is_intact and file.read(8).startswith(_FIRST_BYTES[connection.vendor]):
                return datetime.fromisoformat(entry.taken_at)
    return None
