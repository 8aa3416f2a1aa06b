"""Locks between the site's processes. SQLite's work on every system, and die with their holder."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

_ADVISORY_LOCK = int.from_bytes(b"heroes")
_PATIENCE_SECONDS = 600
RUNNING = "running.lock"
BACKING_UP = "backup.lock"


class HeldError(Exception):
    """Another process or thread has a share in the lock."""


def share(name: str) -> sqlite3.Connection:
    """Held until it is closed, by any number of holders."""
    lock = _open(name, _PATIENCE_SECONDS)
    lock.executescript("BEGIN; SELECT * FROM sqlite_master")
    return lock


@contextmanager
def alone(name: str) -> Iterator[None]:
    """Whoever wants a share meanwhile waits."""
    with closing(_open(name, 0.5)) as lock:
        try:
            _take(lock)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise HeldError from None
            raise
        yield


@contextmanager
def one_server_at_a_time() -> Iterator[None]:
    """Servers that share a data folder or a database take turns to prepare them."""
    with closing(_open("startup.lock", _PATIENCE_SECONDS)) as lock, ExitStack() as stack:
        _take(lock)
        if connection.vendor == "postgresql":
            stack.enter_context(_advisory_lock())
        stack.callback(connection.close)
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    """Held by a transaction of its own: behind PgBouncer, a session's lock is never released."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as holder:
        holder.set_autocommit(False)
        with holder.cursor() as cursor:
            while True:
                cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
                if cursor.fetchone() == (True,):
                    break
                # Waiting inside the transaction would take a pooled connection from the holder.
                holder.rollback()
                time.sleep(0.2)
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield
        holder.rollback()


def _take(lock: sqlite3.Connection) -> None:
    # A journal would need room on the disk.
    lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")


def _open(name: str, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA_DIR / name, timeout=timeout)
