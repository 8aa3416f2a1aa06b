"""Locks between the site's processes. SQLite's work on every system, and die with their holder."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection, connections

_ADVISORY_LOCK = int.from_bytes(b"heroes")
_PATIENCE_SECONDS = 600


class SiteRunningError(Exception):
    """A server is using the data folder."""


def mark_running() -> sqlite3.Connection:
    """The site counts as running until this is closed. Any number of servers can hold it."""
    lock = _open("running.lock", _PATIENCE_SECONDS)
    lock.executescript("BEGIN; SELECT * FROM sqlite_master")
    return lock


@contextmanager
def site_stopped() -> Iterator[None]:
    """A server that starts meanwhile waits."""
    with closing(_open("running.lock", 0.5)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise SiteRunningError from None
        yield


@contextmanager
def one_server_at_a_time() -> Iterator[None]:
    """Servers that share a data folder or a database take turns to prepare them."""
    with closing(_open("startup.lock", _PATIENCE_SECONDS)) as lock, ExitStack() as stack:
        lock.execute("BEGIN EXCLUSIVE")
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


def _open(name: str, timeout: float) -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA_DIR / name, timeout=timeout)
