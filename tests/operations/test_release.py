"""A released site opens whole with today's code: on SQLite, and after a move to PostgreSQL."""

import json
import sqlite3
from contextlib import closing

import pytest

from battles.models import Report
from rules.war import BattleRules
from sandbox.harness.client import Client
from sandbox.harness.postgres import scratch_database
from tests.operations.release import FOLDER, SECRET_KEY


@pytest.fixture(params=sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def release(request):
    return request.param


@pytest.fixture
def old_site(release, sqlite_site):
    sqlite_site.data_dir.mkdir()
    with closing(sqlite3.connect(sqlite_site.data_dir / "heroes.sqlite3")) as database:
        database.executescript(release.read_text("utf-8"))
    return sqlite_site.configured(HEROES_SECRET_KEY=SECRET_KEY, HEROES_TEST_REAL_PASSWORDS="on")


def assert_opens_whole(site, release):
    guide = json.loads(release.with_suffix(".json").read_text("utf-8"))
    with site.serve() as server:
        for key in guide["sessions"].values():
            with Client(server, {"sessionid": key}) as client:
                assert_game_goes_on(client, **guide["game"])
        with Client(server) as client:
            client.post("/accounts/login/", guide["parked"])
            assert_game_goes_on(client, **guide["game"])
        with Client(server) as client:
            assert client.post("/accounts/login/", guide["account"]).status == 302
            for path, words in guide["pages"].items():
                page = client.get(path)
                assert (page.status, words in page.text) == (200, True), (path, server.output)
            # New rows must not collide with the old ones' ids.
            split = f"{guide['army']}split/"
            form = {"stamp": client.get(split).field("stamp"), "count_axe": 1}
            assert client.post(split, form).status == 302
        assert "Admin password" not in server.output
        return server.output


def assert_game_goes_on(client, step, next_move):
    table = client.get("/cards/")
    assert table.field("step") == str(step)
    client.post("/cards/", {"game": table.field("game"), "step": step, "move": next_move})
    assert client.get("/cards/").field("step") == str(step + 1)


def rows_in(database):
    with closing(sqlite3.connect(database)) as opened:
        return list(opened.iterdump())


def test_a_release_is_backed_up_migrates_and_opens_whole(old_site, release):
    released = rows_in(old_site.data_dir / "heroes.sqlite3")
    output = assert_opens_whole(old_site, release)
    [backup] = (old_site.data_dir / "backups").iterdir()
    assert backup.name in output
    assert rows_in(backup) == released


def test_a_released_report_is_read_without_loss(release):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(release.read_text("utf-8"))
        stored = [
            json.loads(row[0]) for row in database.execute("SELECT report FROM battles_battle")
        ]

    assert {report["rules"] for report in stored} == set(BattleRules)
    for report in stored:
        assert json.loads(json.dumps(Report.from_json(report).to_json())) == report


def test_a_release_moves_to_postgresql(old_site, release, cluster, tmp_path):
    backup, before, after = (tmp_path / name for name in ("move.sqlite3", "a.json", "b.json"))
    old_site.manage_all(["migrate"], ["backup", backup], ["dumpdata", "--all", "-o", before])
    with scratch_database(cluster.url) as url:
        new_site, importing = old_site.configured(DATABASE_URL=url), ["import_sqlite", backup]
        with pytest.raises(RuntimeError, match="in use already"):
            new_site.manage_all(importing, ["dumpdata", "--all", "-o", after], importing)
        assert json.loads(after.read_bytes()) == json.loads(before.read_bytes())
        assert_opens_whole(new_site, release)
