"""Short runs of the bank test. benchmarks/bank.py makes the long one."""

import sys
from contextlib import contextmanager
from dataclasses import replace

import pytest
from django.db.models import F

from armies.models import Commander, Troop
from sandbox.banking.audit import audit
from sandbox.banking.operations import attack, claim_card_win, merge, recruit, split
from sandbox.banking.race import Journal, race
from sandbox.banking.world import RATE_LIMITS, create_world
from sandbox.harness.client import Client
from sandbox.harness.sessions import signed_in_cookies


@pytest.fixture
def world(transactional_db):
    return create_world()


@contextmanager
def two_servers(site):
    site = site.configured(HEROES_RATE_LIMITS=RATE_LIMITS)
    with site.serve() as first, site.serve() as second:
        yield [first, second]


def test_the_books_balance_after_a_race(site, world):
    with two_servers(site) as servers:
        journal = race(world, servers, operations=120)
        assert journal.errors + journal.silences == [], [each.output for each in servers]
    assert audit(world, journal) == []
    accepted = {entry.operation for entry in journal.entries if entry.redirects}
    assert accepted >= {recruit, split, merge, attack, claim_card_win}


def test_without_locking_the_race_goes_wrong(site, world):
    unlocked = replace(site, program=(sys.executable, "-m", "sandbox.banking.unlocked"))
    with two_servers(unlocked) as servers:
        # A round or two nearly always do it. The others keep the test from depending on luck.
        journals = (race(world, servers, operations=16) for _ in range(40))
        assert any(went_wrong(journal) for journal in journals)


def went_wrong(journal):
    return journal.errors or any(entry.accepted_twice for entry in journal.entries)


def test_killed_servers_lose_nothing_that_they_acknowledged(site, world):
    with two_servers(site) as servers:

        def kill_in_mid_load(journal):
            if len(journal.entries) >= 24:
                for server in servers:
                    server.kill()

        journal = race(world, servers, operations=1000, after_each=kill_in_mid_load)
    assert journal.silences
    with site.serve() as server, Client(server, signed_in_cookies(world.commanders[0])) as client:
        assert client.get("/armies/").status == 200
        assert audit(world, journal) + journal.errors == []


def test_the_audit_notices_a_warrior_and_a_coin_from_nowhere(world):
    commander = world.commanders[0]
    Troop.objects.filter(army__commander=commander, unit_type="axe").update(count=F("count") + 1)
    Commander.objects.filter(pk=commander.pk).update(gold=F("gold") + 1)
    faults = "\n".join(audit(world, Journal()))
    assert "the count of warriors is" in faults
    assert "gold is 10000001" in faults
