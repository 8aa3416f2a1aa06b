"""Child processes that are replaced when they die, and never outlive their parent."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

logger = logging.getLogger(__name__)

CAN_FORK = "fork" in multiprocessing.get_all_start_methods()
#: Keeps a job that dies at once from being restarted in a tight loop.
_SECONDS_BEFORE_RESTART = 0.1
_SECONDS_TO_STOP = 15
#: So many deaths of one job within so many seconds are a fault that restarting won't mend.
_MOST_DEATHS, _DEATHS_SECONDS = 5, 60

Job = Callable[[], None]


def supervise(jobs: Sequence[Job]) -> None:
    """Runs each job in a process until Ctrl+C. The caller has no threads and no open database.

    If one keeps dying, all are stopped: half a site must not pass for a healthy one.
    """
    children: list[BaseProcess] = []
    deaths = [deque[float](maxlen=_MOST_DEATHS) for _ in jobs]
    try:
        children.extend(_fork(job) for job in jobs)
        while True:
            wait([child.sentinel for child in children])
            time.sleep(_SECONDS_BEFORE_RESTART)
            for place, child in enumerate(children):
                if not child.is_alive():
                    _count_death(deaths[place], child)
                    logger.warning("Replacing process %s: status %s", child.pid, child.exitcode)
                    children[place] = _fork(jobs[place])
    finally:
        for child in children:
            child.terminate()
        for child in children:
            child.join(_SECONDS_TO_STOP)
            child.kill()


def follow_parent() -> None:
    """Leaves Ctrl+C to the parent, and ends this process when the parent ends, however it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _count_death(deaths: deque[float], child: BaseProcess) -> None:
    deaths.append(time.monotonic())
    if len(deaths) == _MOST_DEATHS and deaths[-1] - deaths[0] < _DEATHS_SECONDS:
        sys.exit(
            f"A process died {_MOST_DEATHS} times in a minute, last with status {child.exitcode}, "
            "so the site has stopped. If no error stands above, it may be short of memory."
        )


def _fork(job: Job) -> BaseProcess:
    child = multiprocessing.get_context("fork").Process(target=_run, args=[job])
    child.start()
    return child


def _run(job: Job) -> None:
    with suppress(KeyboardInterrupt):
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        follow_parent()
        job()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
