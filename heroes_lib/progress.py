import sys
import time

_QUIET_SECONDS = 2


class Progress:
    """Tells on standard error how far a command has got, once it has run for a while."""

    def __init__(self, things: str, total: int | None = None) -> None:
        self._label = f"of {total} {things}" if total else things
        self._last_told = time.monotonic()

    def reached(self, done: int) -> None:
        if (now := time.monotonic()) - self._last_told >= _QUIET_SECONDS:
            self._last_told = now
            print(f"{done} {self._label} done", file=sys.stderr, flush=True)
