"""The first start, later starts, and starts that can't succeed."""

import json
import re
import socket
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from armies.models import Commander
from heroes_site import startup
from sandbox.harness.client import Client
from sandbox.harness.server import serving


def assert_stops_with_one_line(result, words):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert words in line


def test_the_first_start_makes_an_admin_and_later_starts_change_nothing(started_site, first_start):
    _, first_output = first_start
    assert "changepassword admin" in first_output
    admin = {"username": "admin", "password": re.search(r"password: (\S+)", first_output)[1]}
    with closing(sqlite3.connect(started_site.data_dir / "heroes.sqlite3")) as database:
        database.executescript("""
            UPDATE armies_unittype SET hp = 99 WHERE key = 'axe';
            UPDATE armies_gamesettings SET starting_gold = 7;
            UPDATE armies_commander SET ladder_rank = 77 WHERE ladder_rank = 1;
        """)
        edited = list(database.iterdump())
        with started_site.serve() as server, Client(server) as client:
            assert list(database.iterdump()) == edited
            assert len(server.output.splitlines()) == 1
            client.post("/admin/login/", admin)
            assert client.get("/admin/").status == 200
            assert "Old Scarecrow" in client.get("/battles/ladder/").text
    assert not (started_site.data_dir / "backups").exists()


def test_a_start_rescues_a_site_whose_only_admin_is_banned(db):
    name, _ = startup.create_admin()
    assert startup.create_admin() is None
    Commander.objects.filter(username=name).update(is_active=False)
    assert startup.create_admin()[0] == "admin1"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--processes", "0"], "from 1 to 64"),
        (["--backup-every", "nan"], "from 0"),
    ],
)
def test_a_bad_option_is_named(arguments, words):
    with pytest.raises(CommandError, match=words):
        call_command("serve", *arguments)


def test_a_busy_port_gets_one_line_and_does_not_use_up_the_first_start(sqlite_site):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = str(occupant.getsockname()[1])
        result = sqlite_site.run("serve", "--port", port)
    assert_stops_with_one_line(result, f"Port {port} is already in use")
    assert not (sqlite_site.data_dir / "heroes.sqlite3").stat().st_size


def test_an_unwritable_data_folder_gets_one_line(sqlite_site, tmp_path):
    # Permissions don't stop root, but nobody can make a folder inside a file.
    (file := tmp_path / "file").touch()
    result = replace(sqlite_site, data_dir=file / "data").run("serve", "--port", "0")
    assert_stops_with_one_line(result, "Can't write to the data folder")


def test_a_damaged_database_gets_one_line(sqlite_site):
    sqlite_site.data_dir.mkdir()
    (sqlite_site.data_dir / "heroes.sqlite3").write_text("Dear diary" * 100)
    assert_stops_with_one_line(sqlite_site.run("serve", "--port", "0"), "Can't use the database")
    assert_stops_with_one_line(sqlite_site.run("backup"), "Can't read the database")


def test_runserver_works_as_in_any_django_project(started_site):
    site = started_site.configured(
        DJANGO_SETTINGS_MODULE="heroes_site.settings", PYTHONUNBUFFERED="1"
    )
    runserver = [*site.program, "runserver", "--noreload", "127.0.0.1:0"]
    with serving(runserver, site.environment) as server, Client(server) as client:
        stylesheet = re.search(r"/static/[^\"]+\.css", client.get("/").text)[0]
        assert client.get(stylesheet).status == 200
        # Unlike `serve`, it starts on a database that lacks a migration.
        with closing(sqlite3.connect(site.data_dir / "heroes.sqlite3")) as database:
            database.executescript("DELETE FROM django_migrations WHERE app = 'battles'")
        health = client.get("/healthz")
        assert (health.status, health.text) == (503, "database needs migrating\n")


def test_simulate_works_before_any_migration(sqlite_site):
    armies = ["--attacker", "cavalry=100", "--defender", "archer=1"]
    output = sqlite_site.manage("simulate", "--rules", "basic", *armies, "--runs", "5", "--json")
    assert json.loads(output)["attacker"]["wins"] == 1
