from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from armies.models import Commander
from battleofcards.models import CardGame
from heroes_site.management.arguments import require_backup

SOURCE = "sqlite"
ROWS_AT_A_TIME = 1000
_IN_CHUNKS = {"DISABLE_SERVER_SIDE_CURSORS": False}


class Command(BaseCommand):
    help = "Copies a whole SQLite site into the unused PostgreSQL database that DATABASE_URL names."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to fill.")
        require_backup(path)
        try:
            with _as_source(path):
                call_command("migrate", interactive=False, verbosity=0)
                rows = _copy_everything()
        except DatabaseError as error:
            raise CommandError(f"Nothing was copied: {' '.join(str(error).split())}") from None
        self.stdout.write(f"Copied {rows:,} rows.")


@contextmanager
def _as_source(path: Path) -> Iterator[None]:
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {}}
    connections.settings[SOURCE] = connection.settings_dict | source | _IN_CHUNKS
    with closing(connections[SOURCE]):
        executor = MigrationExecutor(connections[SOURCE])
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError(
                f"{path} is from an earlier version. Run `migrate` on SQLite and back up again."
            )
        yield


@transaction.atomic
def _copy_everything() -> int:
    """Ids are kept, and foreign keys are checked at the commit, so the order doesn't matter."""
    if Commander.objects.filter(ladder_rank=None).exists() or CardGame.objects.exists():
        raise CommandError("This PostgreSQL database is in use already. Create an empty one.")
    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    # The migrations have made unit types and a ladder, which the site's own replace.
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    rows = sum(_copy(model) for model in models)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    return rows


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(SOURCE).iterator(), 0
    while batch := list(islice(rows, ROWS_AT_A_TIME)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
