"""Keeps a fault that every request meets from filling the log, and the disk."""

import logging
import threading
from dataclasses import dataclass

QUIET_SECONDS = 60


@dataclass
class _Quiet:
    until: float
    repeats: int = 0


class SkipRepeats(logging.Filter):
    """Passes a message once a minute, and says then how often it was skipped."""

    def __init__(self) -> None:
        super().__init__()
        self._quiet: dict[str, _Quiet] = {}
        self._lock = threading.Lock()

    def filter(self, record: logging.LogRecord) -> bool:
        # One exception is one fault, whichever page has met it.
        key = repr(record.exc_info[1]) if record.exc_info else record.getMessage()
        with self._lock:
            earlier = self._quiet.get(key)
            if earlier and record.created < earlier.until:
                earlier.repeats += 1
                return False
            self._quiet = {
                key: quiet for key, quiet in self._quiet.items() if quiet.until > record.created
            }
            self._quiet[key] = _Quiet(record.created + QUIET_SECONDS)
        if earlier and earlier.repeats:
            record.msg, record.args = f"{record.getMessage()} ({earlier.repeats} more skipped)", ()
        return True
