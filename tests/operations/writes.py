"""Watching and disturbing the SQL that changes the database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from django.contrib.sessions.backends.base import UpdateError
from django.db import DatabaseError, OperationalError, connection

from heroes_lib.refusals import RefusedError


def is_write(sql):
    return sql.startswith(("INSERT", "UPDATE", "DELETE"))


class FailingWrite:
    """An execute wrapper that fails the write with this number, counting from 1."""

    def __init__(self, number):
        self.writes_left = number
        self.failed_sql = None

    def __call__(self, execute, sql, *arguments):
        self.writes_left -= is_write(sql)
        if self.writes_left == 0 and not self.failed_sql:
            self.failed_sql = sql
            raise OperationalError("The disk is full.")
        return execute(sql, *arguments)


def race(*actions, patience=0.3, waits_before=is_write):
    """Runs the actions in the worst order: each reads, and waits for the rest before it writes.

    Where a lock keeps the others from getting that far, the wait ends after `patience` seconds.
    Returns "done", "refused" or "crashed" for each action, sorted.
    """
    all_have_read = threading.Barrier(len(actions), timeout=patience)

    def run(action):
        has_waited = False

        def wait_before_first_write(execute, sql, *arguments):
            nonlocal has_waited
            if waits_before(sql) and not has_waited:
                has_waited = True
                with suppress(threading.BrokenBarrierError):
                    all_have_read.wait()
            return execute(sql, *arguments)

        with closing(connection), connection.execute_wrapper(wait_before_first_write):
            try:
                action()
            except RefusedError:
                return "refused"
            except (DatabaseError, UpdateError):
                return "crashed"
            return "done"

    with ThreadPoolExecutor(len(actions)) as threads:
        return sorted(threads.map(run, actions))
