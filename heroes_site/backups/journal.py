"""The list of the backups that this site has written, wherever it wrote them: a line each."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone


class Entry(NamedTuple):
    taken_at: str
    series: str
    path: str
    size: int
    modified_ns: int

    @property
    def is_intact(self) -> bool:
        try:
            stat = Path(self.path).stat()
        except OSError:
            return False
        return (stat.st_size, stat.st_mtime_ns) == (self.size, self.modified_ns)


def add(backup: Path, series: str) -> None:
    stat = backup.stat()
    entry = Entry(
        timezone.now().isoformat(), series, str(backup.resolve()), stat.st_size, stat.st_mtime_ns
    )
    # A backup to another disk is good even when the site's own is too full to note it.
    with suppress(OSError), _path().open("a") as file:
        file.write(json.dumps(entry._asdict()) + "\n")


def entries(series: str | None = None) -> list[Entry]:
    """Oldest first. A line that was cut short is passed over."""
    found = []
    for line in _path().read_bytes().splitlines() if _path().exists() else []:
        with suppress(ValueError, TypeError):
            found.append(Entry(**json.loads(line)))
    return [entry for entry in found if series in (None, entry.series)]


def _path() -> Path:
    return settings.DATA_DIR / "backups.log"
