"""Work that no page waits for. A restart abandons it, so it must be safe to begin again."""

import logging
import multiprocessing
import os
import threading
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from django.db import connection, transaction

from heroes_lib.processes import follow_parent

P = ParamSpec("P")
R = TypeVar("R")

#: A killed process never answers.
_PATIENCE_SECONDS = 600

logger = logging.getLogger(__name__)


class Chore:
    """One kind of work, done in one thread at a time."""

    def __init__(self) -> None:
        self._running = threading.Lock()

    def start(self, work: Callable[[], object]) -> None:
        """Once the caller's transaction has committed, and unless the chore is under way."""
        transaction.on_commit(lambda: self._start_thread(work))

    def _start_thread(self, work: Callable[[], object]) -> None:
        if self._running.acquire(blocking=False):
            threading.Thread(target=self._run, args=[work], daemon=True).start()

    def _run(self, work: Callable[[], object]) -> None:
        try:
            work()
        except Exception:
            logger.exception("Background work failed, and will be tried again when next needed")
        finally:
            self._running.release()
            connection.close()


def compute_apart(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """In a process of its own at the lowest priority, which leaves the workers to the pages."""
    with multiprocessing.get_context("spawn").Pool(1, _give_way) as pool:
        return pool.apply_async(function, args, kwargs).get(_PATIENCE_SECONDS)


def _give_way() -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(15)
