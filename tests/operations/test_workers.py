"""Heavy work holds nobody else up."""

import os
import queue
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from armies.services import armies as army_services
from battles.models import Battle
from heroes_lib import turns, workers
from heroes_lib.background import in_background
from heroes_lib.refusals import RefusedError
from heroes_lib.workers import WorkersBusyError, compute
from rules import war
from sandbox.harness.client import Client
from sandbox.harness.sessions import signed_in_cookies
from tests.actions import attack, everyone, orders_for
from tests.factories import ArmyFactory

A_MILLION = dict.fromkeys(["axe", "spear", "sword", "cavalry", "archer"], 200_000)


@pytest.mark.full
def test_a_million_against_a_million_fails_no_other_request(site):
    army, target = ArmyFactory.create_batch(2, troops=A_MILLION)
    bystander = ArmyFactory()
    orders = {"army": army.pk, "rules": "tactical", "stamp": orders_for(army, target).stamp.dumps()}
    sent = everyone(army)
    with (
        site.serve() as server,
        Client(server, signed_in_cookies(army.commander)) as attacker,
        Client(server, signed_in_cookies(bystander.commander)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        battle = thread.submit(attacker.post, f"/battles/attack/{target.pk}/", orders | sent)
        answers = set()
        while not battle.done():
            renamed = other.post(f"/armies/{bystander.pk}/rename/", {"name": "Wolves"})
            answers.add((renamed.status, other.get("/battles/").status))
    assert answers == {(302, 200)}
    assert battle.result().location == Battle.objects.get().get_absolute_url()


def test_a_great_battle_is_fought_in_a_worker_with_nothing_locked(transactional_db, monkeypatch):
    army, target = ArmyFactory.create_batch(2, troops=A_MILLION)

    def dismiss_a_defender():
        with closing(connection):
            army_services.dismiss(target.commander, target.pk, target.version, {"axe": 1})

    def run(_worker, function, *args):
        assert not connection.in_atomic_block
        if function is not war.fight:
            return function(*args)
        with ThreadPoolExecutor(1) as thread:
            thread.submit(dismiss_a_defender).result()
        return function(war.BattleRules.BASIC, *args[1:])

    monkeypatch.setattr(workers._Worker, "run", run)
    with pytest.raises(RefusedError, match="warriors have changed"):
        attack(army, target, "tactical")
    assert not Battle.objects.exists()


def test_a_worker_that_dies_is_replaced():
    with pytest.raises(WorkersBusyError):
        compute(os._exit, 1)
    idle = compute(os.getpid)
    os.kill(idle, signal.SIGKILL)
    assert compute(os.getpid) not in (idle, os.getpid())


def test_a_job_whose_worker_is_killed_is_done_again_at_once():
    busy = compute(os.getpid)
    with ThreadPoolExecutor(1) as thread:
        job = thread.submit(compute, time.sleep, 0.5)
        time.sleep(0.1)
        os.kill(busy, signal.SIGKILL)
        assert job.result(timeout=60) is None


def test_a_crowd_of_jobs_waits_and_none_is_refused():
    with ThreadPoolExecutor(35) as threads:
        assert list(threads.map(lambda n: compute(abs, -n), range(35))) == list(range(35))


def test_a_session_gets_one_worker_and_an_address_all_but_one(monkeypatch):
    started, may_end, here = queue.SimpleQueue(), threading.Event(), threading.local()

    def run(_worker, name):
        started.put(name)
        may_end.wait(60)

    def ask(address, session):
        here.client = turns.Client(address, session)
        compute(session)

    monkeypatch.setattr(workers._Worker, "run", run)
    monkeypatch.setattr(workers, "current_client", lambda: here.client)
    with ThreadPoolExecutor(20) as threads:
        try:
            for address, session in [("school", "greedy"), ("school", "pupil"), ("home", "other")]:
                for _ in range(3):
                    threads.submit(ask, address, session)
                assert started.get(timeout=60) == session
                if session == "pupil":
                    threads.submit(ask, "school", "a third pupil")
                time.sleep(0.05)
                assert started.empty()
        finally:
            may_end.set()


def test_a_form_that_is_refused_after_a_long_wait_can_be_sent_again(client, db, monkeypatch):
    fields = {"rules": "donsol", "winnable": "on"}
    with monkeypatch.context() as busy:
        busy.setattr(workers, "PATIENCE_SECONDS", 0.01)
        busy.setattr(workers, "_everyone", workers.Lines(0))
        refused = client.post("/cards/new/", fields | {"password": "secret"})
    assert (refused.status_code, "secret" in refused.text) == (429, False)
    assert '<input type="hidden" name="rules" value="donsol">' in refused.text
    assert dict(refused.context["fields"]) == fields
    assert client.post("/cards/new/", fields).status_code == 302


def test_background_jobs_queue_once_each_and_outlive_a_failure(transactional_db, caplog):
    done, may_start = queue.SimpleQueue(), threading.Event()
    in_background(may_start.wait, 60)
    in_background(int, "no number")
    for name in "aabac":
        in_background(done.put, name)
    may_start.set()
    assert [done.get(timeout=60) for _ in range(3)] == ["a", "b", "c"]
    assert "Background work failed" in caplog.text
