"""Writes that a page should not wait for, or can do without."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import OperationalError, connection

_SHORT_WAIT_MS = 3000


@contextmanager
def impatiently() -> Iterator[None]:
    """A write gives up after a few seconds if SQLite is locked, where a form waits for long."""
    if connection.vendor != "sqlite":
        yield
        return
    connection.ensure_connection()
    database = connection.connection
    [usual_wait] = database.execute("PRAGMA busy_timeout").fetchone()
    database.execute(f"PRAGMA busy_timeout = {_SHORT_WAIT_MS}")
    try:
        yield
    finally:
        database.execute(f"PRAGMA busy_timeout = {usual_wait}")


@contextmanager
def if_writable() -> Iterator[None]:
    """Skips the rest of the block while the disk is full or the database stays locked."""
    with suppress(OperationalError), impatiently():
        yield
