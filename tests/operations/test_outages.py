"""A full disk and a locked database. test_postgres.py has a database that is away."""

import errno
import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import timedelta
from unittest.mock import patch

from django.db import OperationalError, connection

from heroes_lib.logs import QUIET_SECONDS, SkipRepeats
from sandbox.harness.client import Client
from tests.actions import text_of
from tests.operations.writes import is_write
from tests.site.world import build_world


def full_disk(execute, sql, *arguments):
    if is_write(sql):
        raise OperationalError("database or disk is full")
    return execute(sql, *arguments)


def test_on_a_full_disk_pages_open_and_forms_say_try_again(transactional_db, commander, owner):
    world = build_world(commander, owner)
    owner.raise_request_exception = False
    assert owner.get("/cards/daily/").status_code == 200
    owner.post("/battles/reports/read/")
    with connection.execute_wrapper(full_disk):
        failing = [page for page in world.pages if owner.get(page).status_code >= 500]
        simulated = owner.get(world.pages[-1])
        path = f"/armies/{world.army.pk}/rename/"
        refused = owner.post(path, {"name": "Wolves"}, headers={"Referer": path})
        from_elsewhere = owner.post(path, {"name": "W"}, headers={"Referer": "//other.example/"})
    assert failing == ["/healthz"]
    assert (simulated.status_code, "%" in text_of(simulated)) == (200, True)
    assert (refused.status_code, refused["Retry-After"]) == (503, "10")
    assert f'<a class="button" href="{path}">Try again</a>' in refused.text
    assert "other.example" not in from_elsewhere.text


def test_a_file_that_does_not_fit_is_an_outage_too(db, client):
    client.raise_request_exception = False
    with patch("heroes_site.today.views.render", side_effect=OSError(errno.ENOSPC, "")):
        assert client.get("/").status_code == 503


def test_forms_that_wait_for_sqlite_hold_up_no_page(started_site):
    database = sqlite3.connect(started_site.data_dir / "heroes.sqlite3")
    with started_site.serve() as server, closing(database), ExitStack() as stack:
        reader, *writers = (stack.enter_context(Client(server)) for _ in range(30))
        threads = stack.enter_context(ThreadPoolExecutor(len(writers)))
        database.execute("BEGIN IMMEDIATE")
        for number, writer in enumerate(writers):
            writer.cookies["sessionid"] = f"visitor{number}"
        answers = threads.map(lambda writer: writer.post("/cards/new/").status, writers)
        # This takes seconds, by the end of which every writer is waiting.
        assert reader.get("/healthz").status == 503
        assert reader.get("/static/art/icon.svg").status == 200
        assert reader.get("/battles/rules/").status == 200
        database.rollback()
        assert set(answers) == {302}
        assert reader.get("/healthz").status == 200


def test_only_a_form_waits_long_for_sqlite(clock, commander, owner):
    if connection.vendor != "sqlite":
        return
    waits = set()

    def note_wait(execute, sql, *arguments):
        if is_write(sql):
            waits.update(connection.connection.execute("PRAGMA busy_timeout").fetchone())
        return execute(sql, *arguments)

    # The first page after a day away notes the visit.
    clock.shift(timedelta(days=2))
    with connection.execute_wrapper(note_wait):
        owner.get("/armies/")
        assert waits == {3000}
        waits.clear()
        owner.post(f"/armies/{commander.armies.first().pk}/rename/", {"name": "Wolves"})
        assert waits == {30_000}


def test_a_repeated_fault_is_logged_once_a_minute():
    skip_repeats = SkipRepeats()

    def logged(second, page, error):
        details = {"msg": "Failed: %s", "args": (page,), "exc_info": (None, error, None)}
        record = logging.makeLogRecord(details | {"created": second})
        return skip_repeats.filter(record) and record.getMessage()

    assert logged(0, "/a", OperationalError("away")) == "Failed: /a"
    assert not logged(1, "/b", OperationalError("away"))
    assert logged(2, "/b", KeyError("another")) == "Failed: /b"
    assert logged(QUIET_SECONDS, "/c", OperationalError("away")) == "Failed: /c (1 more skipped)"
