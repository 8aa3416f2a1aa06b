"""Whether a database is older or newer than this code."""

from collections.abc import Iterable
from functools import cache

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

#: An app's label and a migration's name.
Migration = tuple[str, str]


def applied() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


@cache
def known() -> frozenset[Migration]:
    return frozenset(MigrationLoader(None).disk_migrations)


def refuse_newer_database() -> None:
    if why := why_too_new(applied()):
        raise CommandError(
            f"The database {why}. Install that version again, or restore the before-upgrade "
            "backup that it made."
        )


def why_too_new(migrations: Iterable[Migration]) -> str:
    """Empty if this code can open a database that has had these migrations."""
    if not (unknown := set(migrations) - known()):
        return ""
    return f"is from a newer version of the site: it has the migration {'.'.join(min(unknown))}"
