"""An upgrade that fails, and a database that is newer than the code."""

import re
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.operations.release import FOLDER, unpack


def ask(database, statement):
    with closing(sqlite3.connect(database)) as opened, opened:
        return opened.execute(statement).fetchall()


def migrations_of(database):
    return ask(database, "SELECT app, name FROM django_migrations")


def test_a_failed_upgrade_always_names_the_one_backup_that_goes_back(sqlite_site):
    database = unpack(FOLDER / "1.0.0.sql", sqlite_site.data_dir)
    released = migrations_of(database)

    def fail_after(count, *command):
        ask(database, "DROP TRIGGER IF EXISTS fault")
        ask(
            database,
            "CREATE TRIGGER fault BEFORE INSERT ON django_migrations "
            f"WHEN (SELECT count(*) FROM django_migrations) = {len(released) + count} "
            "BEGIN SELECT RAISE(ABORT, 'A fault'); END",
        )
        result = sqlite_site.run(*command)
        [backup] = sqlite_site.data_dir.glob("backups/*")
        assert result.stdout.splitlines()[0].endswith(f"restore {backup}")
        assert re.fullmatch(f".*A fault.* restore {re.escape(str(backup))}\n", result.stderr)
        assert migrations_of(backup) == released
        return backup

    # Nothing has changed yet, so the earlier version still runs, and is played on.
    backup = fail_after(0, "migrate")
    ask(database, "UPDATE armies_gamesettings SET starting_gold = 7")
    assert fail_after(2, "serve", "--port", "0") == backup
    assert ask(backup, "SELECT starting_gold FROM armies_gamesettings") == [(7,)]
    assert fail_after(3, "serve", "--port", "0") == backup
    assert len(migrations_of(database)) == len(released) + 3


@pytest.mark.parametrize("command", ["serve --port 0", "runserver --noreload 127.0.0.1:0"])
def test_a_newer_database_is_refused(started_site, command):
    database = started_site.data_dir / "heroes.sqlite3"
    ask(
        database, "INSERT INTO django_migrations VALUES (999, 'sieges', '0001_walls', '2040-01-01')"
    )
    result = started_site.run(*command.split())
    assert result.returncode == 1
    assert "newer version of the site: it has the migration sieges.0001_walls" in result.stderr


def test_a_newer_database_is_not_healthy_and_its_backup_is_not_restored(
    transactional_db, client, tmp_path
):
    MigrationRecorder(connection).record_applied("armies", "9999_sieges")
    try:
        health = client.get("/healthz")
        call_command("backup", backup := tmp_path / "newer.sqlite3")
    finally:
        MigrationRecorder(connection).record_unapplied("armies", "9999_sieges")

    assert (health.status_code, health.text) == (503, "database is from a newer version\n")
    with pytest.raises(CommandError, match=r"newer version.* armies\.9999_sieges"):
        call_command("restore", backup)
