"""Backups of SQLite. test_postgres.py has those of PostgreSQL."""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import timedelta
from io import StringIO
from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from heroes_site import backups, housekeeping, locks
from heroes_site.backups import sqlite
from sandbox.harness.client import Client

DAY = timedelta(days=1)


def start_a_game(server):
    with Client(server) as client:
        client.post("/cards/new/")
        return client.cookies, client.get("/cards/").field("game")


def game_of(server, cookies):
    with Client(server, cookies) as client:
        return client.get("/cards/").field("game")


def test_a_backup_of_a_live_site_restores_it_here_and_on_another_machine(started_site, tmp_path):
    database = started_site.data_dir / "heroes.sqlite3"
    with started_site.serve() as server:
        earlier, token = start_a_game(server)
        with closing(sqlite3.connect(database)) as writer:
            # A transaction in mid-flight neither holds the backup up nor gets into it.
            writer.execute("DELETE FROM django_session")
            backup = tmp_path / "new folder" / "100% sure?.sqlite3"
            with pytest.raises(RuntimeError, match="The site is running"):
                started_site.manage_all(["backup", backup], ["restore", backup])
        later, _ = start_a_game(server)
        # This leaves a write-ahead log behind, which must not reach the restored database.
        server.kill()

    assert "before-restore" in started_site.manage("restore", backup)
    assert started_site.manage("shell", "-v0", "-c", "print(Session.objects.count())") == "1\n"

    elsewhere = replace(started_site, data_dir=tmp_path / "another machine")
    elsewhere.manage("restore", backup)
    with elsewhere.serve() as server:
        assert token
        assert (game_of(server, earlier), game_of(server, later)) == (token, "")


@pytest.mark.parametrize("content", [None, b"", b"Dear diary" * 100])
def test_a_file_that_is_no_backup_is_not_restored(tmp_path, content):
    file = tmp_path / "notes.txt"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(CommandError, match="is not a usable backup"):
        call_command("restore", file)
    assert (file.read_bytes() if file.exists() else None) == content


@pytest.fixture
def folder(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


def back_up(*arguments):
    call_command("backup", *arguments, stdout=(output := StringIO()))
    return Path(output.getvalue().strip())


def test_keep_deletes_only_its_own_older_backups_and_never_the_last_good_one(folder, monkeypatch):
    _, overwritten, newer = back_up(), back_up(), back_up(f"{folder}/")
    overwritten.write_text("The host's own notes")
    (look_alike := folder / "backup-20200101-000000-000000.sqlite3").write_bytes(newer.read_bytes())
    named, elsewhere = back_up(folder / "mine.sqlite3"), back_up(f"{folder}/elsewhere/")

    newest = back_up("--keep", "2")

    left = {overwritten, look_alike, named, elsewhere, newer, newest}
    assert set(folder.rglob("*.*")) == left
    with pytest.raises(CommandError, match="from 1 to"):
        back_up("--keep", "0")
    with pytest.raises(CommandError, match="needs a folder"):
        back_up(folder / "one.sqlite3", "--keep", "1")
    monkeypatch.setattr(sqlite, "copy_to", lambda path: path.write_text("Damaged" * 100))
    with pytest.raises(CommandError, match="not a database"):
        back_up("--keep", "1")
    assert set(folder.rglob("*.*")) == left


def test_scheduled_backups_keep_their_interval_and_spare_the_hosts_own(folder, clock):
    assert backups.last_backup_at() is None
    by_hand = back_up()
    for _ in range(6):
        housekeeping.back_up_if_due(DAY, keep=2)
        clock.shift(DAY / 2)

    kept = [by_hand.name, "scheduled-20310315-120000", "scheduled-20310316-120000"]
    assert [path.name.removesuffix("-000000.sqlite3") for path in sorted(folder.iterdir())] == [
        name.removesuffix("-000000.sqlite3") for name in kept
    ]
    assert backups.last_backup_at() == timezone.now() - DAY


def test_the_last_backup_is_one_that_could_be_restored(folder, clock, monkeypatch):
    back_up()
    clock.shift(DAY)
    back_up().unlink()
    assert backups.last_backup_at() == timezone.now() - DAY
    monkeypatch.setattr(backups, "connection", Mock(vendor="postgresql"))
    assert backups.last_backup_at() is None


def test_a_restore_that_cannot_save_the_database_leaves_no_false_backup(folder, monkeypatch):
    backup = back_up()
    monkeypatch.setattr(sqlite, "copy_to", Mock(side_effect=OSError("No space left")))
    monkeypatch.setattr(shutil, "disk_usage", Mock(return_value=Mock(free=0)))
    with pytest.raises(CommandError, match=r"No space left\. The disk that holds .* is full\.$"):
        call_command("restore", backup)
    with pytest.raises(backups.BackupError, match="nearly full"):
        housekeeping.back_up_if_due(DAY, keep=2)
    assert list(folder.iterdir()) == [backup]


def test_partial_files_are_cleared_unless_a_backup_may_be_writing_them(folder, tmp_path):
    folder.mkdir()
    ours, old = folder / "scheduled-1.sqlite3.partial", tmp_path / "backup-20200101-1.dump.partial"
    others = [tmp_path / "backup-20200102-1.dump.partial", tmp_path / "film.partial"]
    for path in (ours, old, *others):
        path.touch()
    for path in (old, others[1]):
        os.utime(path, (0, 0))
    with closing(locks.share(locks.BACKING_UP)):
        housekeeping.tidy_up()
    assert ours.exists()

    housekeeping.tidy_up()
    back_up(tmp_path)

    assert set(tmp_path.rglob("*.partial")) == set(others)
