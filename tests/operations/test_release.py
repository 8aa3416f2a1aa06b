"""What each release stored opens whole with today's code, after an upgrade on either database."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from battles.models import Report
from heroes_site import notes, versions
from rules.war import BattleRules
from sandbox.harness import client as harness
from sandbox.harness.postgres import scratch_database
from sandbox.harness.site import ROOT
from tests.operations.release import FOLDER, unpack


class Client(harness.Client):
    """It comes with a release's cookies, to a site whose own have a prefix."""

    def post(self, path, form):
        token = self.cookies.get("heroes_csrftoken", self.cookies["csrftoken"])
        return super().post(path, form, {"X-CSRFToken": token})


*EARLIER, PREVIOUS, LATEST = sorted(FOLDER.glob("*.sql"))


def releases(*quick):
    """All of them, and those not named only with --full."""
    return [
        pytest.param(each, id=each.stem, marks=[] if each in quick else [pytest.mark.full])
        for each in (*EARLIER, PREVIOUS, LATEST)
    ]


@pytest.fixture(params=releases(PREVIOUS, LATEST))
def release(request):
    return request.param


@pytest.fixture
def old_site(release, sqlite_site):
    return as_released(release, sqlite_site)


def guide_to(release):
    return json.loads(release.with_suffix(".json").read_text("utf-8"))


def as_released(release, site):
    """On the day of the release, when its challenges were still open."""
    unpack(release, site.data_dir)
    return site.configured(
        HEROES_COOKIE_PREFIX="heroes_",
        HEROES_TEST_REAL_PASSWORDS="on",
        HEROES_TEST_NOW=guide_to(release).get("now", ""),
    )


def assert_opens_whole(site, guide):
    with site.serve() as server:
        for key in guide["sessions"].values():
            with Client(server, {"sessionid": key}) as client:
                assert_game_goes_on(client, **guide["game"])
        with Client(server) as client:
            client.post("/accounts/login/", guide["parked"])
            assert_game_goes_on(client, **guide["game"])
        with Client(server) as client:
            assert client.post("/accounts/login/", guide["account"]).status == 302
            download = json.loads(client.get("/accounts/download/").text)
            assert lost(guide.get("download", {}), download) == []
            missing = list(missing_from(client, guide["pages"]))
            # New rows must not collide with the old ones' ids.
            split = f"{guide['army']}split/"
            form = {"stamp": client.get(split).field("stamp"), "count_axe": 1}
            assert client.post(split, form).status == 302
        for name, visitor in guide.get("visitors", {}).items():
            language = {"Accept-Language": "ru" if name == "Russian" else "en"}
            with Client(server, {"sessionid": visitor["session"]}, language) as client:
                missing += [(name, *each) for each in missing_from(client, visitor["pages"])]
        assert not missing, missing
        if "invitation" in guide:
            assert_invitation_admits(server, guide["invitation"], but_not=guide["hidden_name"])
            assert_keeps_permissions_and_log(server, **guide["clerk"])
        assert "Admin password" not in server.output
        assert "ERROR" not in server.output
        return server.output


def missing_from(client, pages):
    for path, expected in pages.items():
        page = client.get(path)
        if page.location:
            page = client.get(page.location)
        for words in [expected] if isinstance(expected, str) else expected:
            if page.status != 200 or words.encode() not in page.body:
                yield path, page.status, words


def lost(old, new):
    """What is in the old JSON and not in the new, which may have more keys and more items."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [(key, part) for key in old if (part := lost(old[key], new.get(key)))]
    if isinstance(old, list) and isinstance(new, list):
        return [item for item in old if all(lost(item, each) for each in new)]
    return [] if old == new else [old]


def assert_game_goes_on(client, step, next_move):
    table = client.get("/cards/")
    assert table.field("step") == str(step)
    client.post("/cards/", {"game": table.field("game"), "step": step, "move": next_move})
    assert client.get("/cards/").field("step") == str(step + 1)


def assert_invitation_admits(server, link, but_not):
    form = {"invitation": link.partition("=")[2], "password1": "a long secret 42"}
    form["password2"] = form["password1"]
    with Client(server) as client:
        client.get(link)
        assert "This name is taken." in client.post(link, form | {"username": but_not}).text
        assert client.post(link, form | {"username": "Newcomer"}).status == 302


def assert_keeps_permissions_and_log(server, session, logged):
    """The clerk may view these kinds of row, whichever app has them now."""
    with Client(server, {"sessionid": session}) as client:
        for model, pk in logged.items():
            rows = re.search(rf'href="(/admin/\w+/{model}/)"', client.get("/admin/").text)[1]
            assert "Looked it over" in client.get(f"{rows}{pk}/history/").text


def rows_in(database):
    with closing(sqlite3.connect(database)) as opened:
        return [row for row in opened.iterdump() if notes.TABLE not in row]


def test_a_release_is_backed_up_upgraded_and_opens_whole(old_site, release):
    released = rows_in(old_site.data_dir / "heroes.sqlite3")
    is_older = sum("django_migrations" in row for row in released) < len(versions.known())
    output = assert_opens_whole(old_site, guide_to(release))
    if is_older:
        [backup] = old_site.data_dir.glob("backups/*")
        assert backup.name in output
        assert rows_in(backup) == released


@pytest.mark.parametrize("release", releases(PREVIOUS))
def test_a_release_is_upgraded_on_postgresql_and_opens_whole(old_site, release, cluster):
    """The import makes the release's own tables, fills them, and then runs the later migrations."""
    with scratch_database(cluster.url) as url:
        new_site = old_site.configured(DATABASE_URL=url)
        new_site.manage("import_sqlite", old_site.data_dir / "heroes.sqlite3")
        forgetful = old_site.run("backup")
        assert (forgetful.returncode, forgetful.stdout) == (1, "")
        assert "data is in PostgreSQL, but DATABASE_URL is not set" in forgetful.stderr
        assert_opens_whole(new_site, guide_to(release))


@pytest.mark.full
def test_todays_site_can_be_recorded_as_a_release(sqlite_site, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "tests.operations.release", tmp_path], cwd=ROOT, check=True
    )
    [release] = tmp_path.glob("*.sql")
    assert_opens_whole(as_released(release, sqlite_site), guide_to(release))


def test_a_released_report_is_read_without_loss(release):
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(release.read_text("utf-8"))
        stored = [
            json.loads(row[0]) for row in database.execute("SELECT report FROM battles_battle")
        ]

    assert {report["rules"] for report in stored} == set(BattleRules)
    for report in stored:
        assert json.loads(json.dumps(Report.from_json(report).to_json())) == report


@pytest.mark.full
def test_every_row_moves_to_postgresql_once(sqlite_site, cluster, tmp_path):
    unpack(LATEST, sqlite_site.data_dir)
    backup, before, after = (tmp_path / name for name in ("move.sqlite3", "a.json", "b.json"))
    sqlite_site.manage_all(["migrate"], ["backup", backup], ["dumpdata", "--all", "-o", before])
    with scratch_database(cluster.url) as url:
        new_site, importing = sqlite_site.configured(DATABASE_URL=url), ["import_sqlite", backup]
        with pytest.raises(RuntimeError, match="in use already"):
            new_site.manage_all(importing, ["dumpdata", "--all", "-o", after], importing)
    assert json.loads(after.read_bytes()) == json.loads(before.read_bytes())
