"""Short runs of the bank test. benchmarks/bank.py makes the long one."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db.models import F

from armies.models import Commander, Troop
from sandbox.banking.audit import audit
from sandbox.banking.branches import open_branches
from sandbox.banking.operations import SHORT_RUN, Form, play_a_card
from sandbox.banking.race import Entry, Journal, race
from sandbox.banking.trial import Trial
from sandbox.banking.world import create_world
from sandbox.harness.client import Client


def start_a_game(server):
    with Client(server) as client:
        return client.post("/cards/new/").status


def test_two_servers_keep_one_set_of_books_through_kills(site):
    with open_branches(site, "deal=5/3600") as branches:
        with ThreadPoolExecutor(16) as threads:
            assert Counter(threads.map(start_a_game, branches.servers * 8)) == {302: 5, 429: 11}
        trial = Trial(branches, SHORT_RUN)
        list(trial.run(operations=120, kills=1))
        assert trial.faults() == [], branches.output
    assert any(entry.unanswered for entry in trial.entries)
    assert {entry.operation for entry in trial.entries if entry.redirects} == {*SHORT_RUN.weights}


def test_without_locking_the_race_goes_wrong(site):
    unlocked = replace(site, program=(sys.executable, "-m", "sandbox.banking.unlocked"))
    world = create_world()
    with open_branches(unlocked) as branches:
        # A round or two nearly always do it. The others keep the test from depending on luck.
        journals = (race(world, branches, 16, SHORT_RUN) for _ in range(40))
        assert any(went_wrong(journal) for journal in journals)


def went_wrong(journal):
    return journal.errors or any(entry.accepted_twice for entry in journal.entries)


@pytest.mark.django_db
def test_the_audit_notices_a_warrior_and_a_coin_from_nowhere_and_a_lost_move():
    world = create_world()
    commander = world.commanders[0]
    Troop.objects.filter(army__commander=commander, unit_type="axe").update(count=F("count") + 1)
    Commander.objects.filter(pk=commander.pk).update(gold=F("gold") + 1)
    form = Form("/cards/", {"game": "gone", "step": 0})
    journal = Journal([Entry(play_a_card, commander.pk, form, 1, ["/cards/"], False)])
    faults = "\n".join(audit(world, journal))
    assert "the count of warriors is" in faults
    assert "gold is 10000001" in faults
    assert "move 1 of game gone was acknowledged, and then lost" in faults
