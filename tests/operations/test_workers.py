"""Heavy work holds nobody else up."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from armies.services import armies as army_services
from battles.models import Battle
from battles.queries.matchups import attack_stamp
from heroes_lib.refusals import StaleFormError
from heroes_lib.workers import ADVICE, PLAY, SIMULATION, WorkersBusyError
from rules import war
from sandbox.harness.client import Client
from sandbox.harness.sessions import signed_in_cookies
from tests.actions import attack
from tests.factories import ArmyFactory

A_MILLION = dict.fromkeys(["axe", "spear", "sword", "cavalry", "archer"], 200_000)


def test_a_million_against_a_million_fails_no_other_request(site):
    army, target = ArmyFactory.create_batch(2, troops=A_MILLION)
    bystander = ArmyFactory()
    orders = {"army": army.pk, "rules": "tactical", "stamp": attack_stamp(army.commander, target)}
    with (
        site.serve() as server,
        Client(server, signed_in_cookies(army.commander)) as attacker,
        Client(server, signed_in_cookies(bystander.commander)) as other,
        ThreadPoolExecutor(1) as thread,
    ):
        battle = thread.submit(attacker.post, f"/battles/attack/{target.pk}/", orders)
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

    def worker(fight, rules, attacker, defender, rng):
        assert not connection.in_atomic_block
        with ThreadPoolExecutor(1) as thread:
            thread.submit(dismiss_a_defender).result()
        return fight(war.BattleRules.BASIC, attacker, defender, rng)

    monkeypatch.setattr(PLAY, "compute", worker)
    with pytest.raises(StaleFormError):
        attack(army, target, "tactical")
    assert not Battle.objects.exists()


def test_a_worker_that_dies_is_replaced():
    with pytest.raises(WorkersBusyError):
        PLAY.compute(os._exit, 1)
    idle = PLAY.compute(os.getpid)
    os.kill(idle, signal.SIGKILL)
    assert PLAY.compute(os.getpid) not in (idle, os.getpid())


def test_simulations_and_advice_leave_room_for_real_play(client, db, monkeypatch):
    for lane in (SIMULATION, ADVICE):
        monkeypatch.setattr(lane, "_free", threading.Semaphore(0))
    army, target = ArmyFactory.create_batch(2, troops={"axe": 30_000})

    assert client.get("/battles/simulator/?a.axe=30000&d.axe=30000").status_code == 429
    assert attack(army, target).defender == target.commander
    assert client.post("/cards/new/", {"winnable": "on"}).status_code == 302
