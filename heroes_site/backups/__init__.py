"""Consistent copies of a live database."""

from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from heroes_site.backups import journal, postgres, sqlite
from heroes_site.backups.errors import BackupError

__all__ = ["BackupError", "back_up", "default_path", "keep_newest", "last_backup_at"]


def default_path(label: str = "backup") -> Path:
    suffix = "sqlite3" if connection.vendor == "sqlite" else "dump"
    return settings.DATA_DIR / "backups" / f"{label}-{timezone.now():%Y%m%d-%H%M%S-%f}.{suffix}"


def back_up(destination: Path, series: str = "") -> None:
    """The copy appears under its name only when it is whole and sound.

    `keep_newest` deletes only the backups of the series that it is given.
    """
    destination.parent.mkdir(parents=True, exist_ok=True)
    partial = destination.with_name(destination.name + ".partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        if connection.vendor == "sqlite":
            sqlite.copy_to(partial)
            sqlite.check(partial)
        else:
            postgres.dump_to(partial)
        partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)
    journal.add(destination, series)


def keep_newest(count: int, series: str, folder: Path) -> None:
    """Deletes the series' older backups in the folder. A file changed since is no longer ours."""
    ours = [entry for entry in journal.entries(series) if entry.is_intact_in(folder)]
    for entry in ours[:-count]:
        Path(entry.path).unlink(missing_ok=True)


def last_backup_at(series: str | None = None) -> datetime | None:
    entries = journal.entries(series)
    return datetime.fromisoformat(entries[-1].taken_at) if entries else None
