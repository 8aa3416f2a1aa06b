"""Long computations run in other processes, where they can't hold Python's lock against pages."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

PROCESSES = 2
#: Fewer than the server's threads, so that waiting jobs can never occupy them all.
MAX_JOBS = 4

_places = threading.BoundedSemaphore(MAX_JOBS)
_pool_lock = threading.Lock()


class WorkersBusyError(Exception):
    """Every place in the queue is taken."""


def compute(function: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Call a pure function, importable without Django's settings, in a worker process."""
    if not _places.acquire(blocking=False):
        raise WorkersBusyError
    try:
        with _pool_lock:
            pool = _pool()
        try:
            return pool.submit(function, *args, **kwargs).result()
        except BrokenProcessPool:
            # A worker was killed, by a lack of memory for instance. The next job gets new ones.
            _pool.cache_clear()
            raise WorkersBusyError from None
    finally:
        _places.release()


@cache
def _pool() -> ProcessPoolExecutor:
    # Forking a server that has threads and open connections is unsafe.
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _start_worker)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)
    threading.Thread(target=_exit_with_server, daemon=True).start()


def _exit_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
