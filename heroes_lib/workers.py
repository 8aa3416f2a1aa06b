"""Long computations run in other processes, where they can't hold Python's lock against pages."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from heroes_lib.processes import follow_parent

P = ParamSpec("P")
R = TypeVar("R")

PROCESSES = 2


class WorkersBusyError(Exception):
    """Every place in the lane is taken."""


class _Pool:
    """Starts its processes when they are first needed, and again when one has been killed."""

    def __init__(self) -> None:
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()

    def run(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        with self._lock:
            # Forking a server that has threads and open connections is unsafe.
            executor = self._executor = self._executor or ProcessPoolExecutor(
                PROCESSES, multiprocessing.get_context("spawn"), _start_worker
            )
        try:
            return executor.submit(function, *args, **kwargs).result()
        except BrokenProcessPool:
            with self._lock:
                if self._executor is executor:
                    self._executor = None
            raise

    def stop(self) -> None:
        if self._executor:
            self._executor.shutdown(cancel_futures=True)


_pool = _Pool()
_computing_here = threading.Lock()


class Lane:
    """Places for one kind of job, so that a crowd asking for one kind can't shut out another."""

    def __init__(self, places: int) -> None:
        self.places = places
        self._free = threading.BoundedSemaphore(places)

    def compute(self, function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
        """Call a pure function, importable without Django's settings, in a worker process."""
        if not self._free.acquire(blocking=False):
            raise WorkersBusyError
        try:
            # A worker may have been killed while idle. A job that kills two gets no third.
            for _attempt in range(2):
                try:
                    return _pool.run(function, *args, **kwargs)
                except BrokenProcessPool:
                    continue
            raise WorkersBusyError
        finally:
            self._free.release()


#: Real battles and winnable deals.
PLAY = Lane(3)
#: Forecasts, melee orders, reviews and the balance lab.
ADVICE = Lane(3)
#: Any guest can ask for seconds of this, so it never has both processes.
SIMULATION = Lane(1)
#: Each waiting job holds one of the server's threads.
MAX_JOBS = PLAY.places + ADVICE.places + SIMULATION.places


def compute_here(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """For up to a fifth of a second's work. Callers take turns, so pages have one rival at most."""
    with _computing_here:
        return function(*args, **kwargs)


def stop() -> None:
    """A forked server must call this, as it waits for its children before it exits."""
    _pool.stop()


def _start_worker() -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(5)
