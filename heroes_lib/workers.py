"""Long computations run in other processes, where they can't hold Python's lock against pages.

Whatever usually takes over 10 ms goes through `compute`. Anything quicker is a plain call.
"""

import multiprocessing
import os
import queue
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from typing import ParamSpec, TypeVar

from heroes_lib.processes import follow_parent
from heroes_lib.turns import current_client

P = ParamSpec("P")
R = TypeVar("R")

#: One address may use all but one. Each starts when it is first needed.
WORKERS = 3
#: How long a job waits in any one line.
PATIENCE_SECONDS = 20.0


class WorkersBusyError(Exception):
    """The wait for a worker was too long, or the job killed two of them."""


class Lines:
    """A line for each key. Its first `width` places are served, and the others wait in order."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._lines: dict[Hashable, list[threading.Event]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def place_in(self, key: Hashable) -> Iterator[None]:
        called = threading.Event()
        with self._lock:
            line = self._lines.setdefault(key, [])
            line.append(called)
            if len(line) <= self._width:
                called.set()
        try:
            if not called.wait(PATIENCE_SECONDS):
                raise WorkersBusyError
            yield
        finally:
            with self._lock:
                line.remove(called)
                for served in line[: self._width]:
                    served.set()
                if not line:
                    del self._lines[key]


class _Worker:
    """A pool of one process, so that its death is noticed at once and fails no other job."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def run(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        # It may have been killed while idle, so every job gets a second try.
        for _attempt in range(2):
            # Forking a server that has threads and open connections is unsafe.
            self._pool = self._pool or ProcessPoolExecutor(
                1, multiprocessing.get_context("spawn"), _start_worker
            )
            with suppress(BrokenProcessPool):
                return self._pool.submit(function, *args, **kwargs).result()
            self.stop()
        raise WorkersBusyError

    def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown()


_workers = [_Worker() for _ in range(WORKERS)]
#: The last to finish is the first to be asked, so a quiet site starts only one process.
_idle = queue.LifoQueue[_Worker]()
for _worker in _workers:
    _idle.put(_worker)
_of_session, _of_address, _everyone = Lines(1), Lines(WORKERS - 1), Lines(WORKERS)


def compute(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Calls a pure function, importable without Django's settings, when the client's turn comes.

    Never call it inside a transaction, whose locks would be held for the wait.
    """
    client = current_client()
    with (
        _of_session.place_in(client),
        _of_address.place_in(client.address),
        _everyone.place_in(None),
    ):
        worker = _idle.get()
        try:
            return worker.run(function, *args, **kwargs)
        finally:
            _idle.put(worker)


def stop() -> None:
    """A forked server must call this, as it waits for its children before it exits."""
    for worker in _workers:
        worker.stop()


def _start_worker() -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(5)
