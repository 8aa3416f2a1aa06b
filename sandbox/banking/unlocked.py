"""The site with its locking taken out, to show that the race tests can fail."""

from collections.abc import Iterator
from contextlib import contextmanager
from unittest.mock import patch

from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import QuerySet

from heroes_site.cli import manage


@contextmanager
def without_locking() -> Iterator[None]:
    """SQLite's only lock is the transaction, so there each statement stands alone."""
    with (
        patch.object(QuerySet, "select_for_update", lambda rows, **options: rows.all()),
        patch.object(DatabaseWrapper, "_start_transaction_under_autocommit"),
        patch.object(DatabaseWrapper, "_savepoint_allowed", return_value=False),
    ):
        yield


if __name__ == "__main__":
    with without_locking():
        manage()
