from argparse import ArgumentParser
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from heroes_site import notes, secret_key
from heroes_site.management.arguments import require_backup
from heroes_site.management.failures import in_one_line

SOURCE = "sqlite"
ROWS_AT_A_TIME = 1000
_IN_USE = "This PostgreSQL database is in use already. Create an empty one."


class Command(BaseCommand):
    help = "Copies a whole SQLite site into the unused PostgreSQL database that DATABASE_URL names."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a file that `backup` made")

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to fill.")
        require_backup(path)
        connections.settings[SOURCE] = connection.settings_dict | {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": path,
            "OPTIONS": {},
            "DISABLE_SERVER_SIDE_CURSORS": False,
        }
        with in_one_line("The import failed"), closing(connections[SOURCE]):
            rows = _copy_everything(_tables_like_the_sources())
            call_command("migrate", no_backup=True, interactive=False, verbosity=0)
        self.stdout.write(f"Copied {rows:,} rows.")


def _tables_like_the_sources() -> Apps:
    """Migrates as far as the file was migrated, so that one of an earlier version fits."""
    wanted = MigrationRecorder(connections[SOURCE]).applied_migrations().keys()
    executor = MigrationExecutor(connection)
    if executor.loader.applied_migrations.keys() - wanted:
        raise CommandError(_IN_USE)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in plan if (step[0].app_label, step[0].name) in wanted]
    return executor.migrate([], plan).apps


@transaction.atomic
def _copy_everything(apps: Apps) -> int:
    """Ids are kept, and foreign keys are checked at the commit, so the order doesn't matter."""
    players = apps.get_model("armies.Commander")._base_manager.filter(ladder_rank=None)
    if players.exists() or apps.get_model("sessions.Session")._base_manager.exists():
        raise CommandError(_IN_USE)
    models = [each for each in apps.get_models(include_auto_created=True) if not each._meta.proxy]
    # The migrations have made unit types and a campaign, which the site's own replace.
    tables = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    rows = sum(_copy(model) for model in models)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    notes.write(secret_key.NOTE, notes.read(secret_key.NOTE, using=SOURCE))
    return rows


def _copy(model: type[Model]) -> int:
    rows, copied = model._base_manager.using(SOURCE).iterator(), 0
    while batch := list(islice(rows, ROWS_AT_A_TIME)):
        copied += len(model._base_manager.bulk_create(batch))
    return copied
