import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from sandbox.harness.client import Client
from sandbox.harness.postgres import scratch_database
from tests.operations.cluster import find_programs


def start_a_game(server):
    with Client(server) as client:
        client.post("/cards/new/")
        return client.cookies, client.get("/cards/").field("game")


def game_of(server, cookies):
    with Client(server, cookies) as client:
        return client.get("/cards/").field("game")


def test_a_backup_of_a_live_site_restores_it(sqlite_site, tmp_path):
    database = sqlite_site.data_dir / "heroes.sqlite3"
    with sqlite_site.serve() as server:
        earlier, token = start_a_game(server)
        with closing(sqlite3.connect(database)) as writer:
            # A transaction in mid-flight neither holds the backup up nor gets into it.
            writer.execute("DELETE FROM django_session")
            backup = sqlite_site.manage("backup", f"{tmp_path}/new folder/").strip()
            assert Path(backup).parent == tmp_path / "new folder"
        later, _ = start_a_game(server)
        # This leaves a write-ahead log behind, which must not reach the restored database.
        server.kill()

    assert "before-restore" in sqlite_site.manage("restore", backup)
    with sqlite_site.serve() as server:
        assert token
        assert (game_of(server, earlier), game_of(server, later)) == (token, "")


@pytest.mark.parametrize("content", [b"", b"Dear diary" * 100])
def test_a_file_that_is_no_backup_is_not_restored(sqlite_site, tmp_path, content):
    (file := tmp_path / "notes.txt").write_bytes(content)
    assert "is not a usable backup" in sqlite_site.run("restore", file).stderr


def test_serve_backs_up_before_it_migrates(sqlite_site):
    def has_admin_log(path):
        with closing(sqlite3.connect(path)) as database:
            tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        assert "armies_army" in tables
        return "django_admin_log" in tables

    sqlite_site.manage("migrate", "armies")
    with sqlite_site.serve() as server:
        [backup] = (sqlite_site.data_dir / "backups").iterdir()
        assert backup.name in server.output
    assert not has_admin_log(backup)
    assert has_admin_log(sqlite_site.data_dir / "heroes.sqlite3")


@pytest.fixture
def postgres_site(sqlite_site, cluster):
    with scratch_database(cluster.url) as url:
        yield sqlite_site.configured(DATABASE_URL=url, PATH=str(find_programs()))


def test_serve_dumps_postgresql_before_it_migrates(postgres_site, cluster):
    postgres_site.manage("migrate", "armies")
    with postgres_site.serve() as server:
        [backup] = (postgres_site.data_dir / "backups").iterdir()
        assert backup.name in server.output

    with scratch_database(cluster.url) as url:
        restore = [find_programs() / "pg_restore", "--no-owner", "--single-transaction"]
        subprocess.run([*restore, "--dbname", url, backup], check=True)
        with psycopg.connect(url) as restored:
            query = "SELECT count(*), to_regclass('django_admin_log') FROM armies_army"
            assert restored.execute(query).fetchone() == (10, None)


def test_nothing_is_migrated_without_a_backup(postgres_site, tmp_path):
    postgres_site.manage("migrate", "armies")

    result = postgres_site.configured(PATH=str(tmp_path)).run("serve", "--port", "0")

    assert "pg_dump is not on the PATH" in result.stderr
    assert "[ ] 0001_initial" in postgres_site.manage("showmigrations", "battles")
