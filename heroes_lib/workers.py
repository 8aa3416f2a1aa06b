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

_pool_lock = threading.Lock()


class WorkersBusyError(Exception):
    """Every place in the lane is taken."""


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
            with _pool_lock:
                pool = _pool()
            return pool.submit(function, *args, **kwargs).result()
        except BrokenProcessPool:
            # A worker was killed, by a lack of memory for instance. The next job gets new ones.
            _pool.cache_clear()
            raise WorkersBusyError from None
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
