"""Work that no page waits for. A restart abandons it, so it must be safe to begin again."""

import logging
import threading
from collections.abc import Callable, Hashable
from functools import partial

from django.db import connection, transaction

logger = logging.getLogger(__name__)

#: In order of arrival. The first is under way.
_jobs: dict[tuple[Callable[..., object], tuple[Hashable, ...]], None] = {}
_lock = threading.Lock()


def in_background(function: Callable[..., object], *args: Hashable) -> None:
    """Queues the call once the caller's transaction commits, unless it is in the queue already."""
    transaction.on_commit(partial(_add, function, args))


def _add(function: Callable[..., object], args: tuple[Hashable, ...]) -> None:
    with _lock:
        if not _jobs:
            # A daemon, where a thread pool would keep a stopping server until its queue was empty.
            threading.Thread(target=_work, name="background", daemon=True).start()
        _jobs[function, args] = None


def _work() -> None:
    while True:
        with _lock:
            function, args = next(iter(_jobs))
        try:
            function(*args)
        except Exception:
            logger.exception("Background work failed, and will be tried again when next needed")
        finally:
            connection.close()
        with _lock:
            del _jobs[function, args]
            if not _jobs:
                return
