"""Short runs of the bank test. benchmarks/bank.py makes the long one."""

import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from django.db.models import F

from armies.models import Commander, LedgerEntry, Troop
from circles.models import Attempt
from fronts.services.tournament import settle_due
from sandbox.banking import circles, wars
from sandbox.banking.audit import audit
from sandbox.banking.branches import open_branches
from sandbox.banking.forms import Entry, Form, Player
from sandbox.banking.mixes import SHORT_RUN, Mix
from sandbox.banking.operations import play_a_card, recruit
from sandbox.banking.race import Journal, race
from sandbox.banking.trial import Trial
from sandbox.banking.world import create_world
from sandbox.harness.client import Client


def start_a_game(server):
    with Client(server) as client:
        return client.post("/cards/new/").status


@pytest.mark.postgres
@pytest.mark.full
def test_two_servers_keep_one_set_of_books_through_kills(site):
    with open_branches(site, "deal=5/3600") as branches:
        with ThreadPoolExecutor(16) as threads:
            assert Counter(threads.map(start_a_game, branches.servers * 8)) == {302: 5, 429: 11}
        trial = Trial(branches, SHORT_RUN)
        list(trial.run(operations=300, kills=1))
        assert trial.faults() == [], branches.output
    assert any(entry.unanswered for entry in trial.entries)
    assert {entry.operation for entry in trial.entries if entry.redirects} == {*SHORT_RUN.weights}


@pytest.mark.postgres
@pytest.mark.full
def test_without_locking_one_form_buys_twice_and_the_audit_finds_it(site):
    unlocked = replace(site, program=(sys.executable, "-m", "sandbox.banking.unlocked"))
    world, journal = create_world(), Journal()
    with open_branches(unlocked) as branches:
        # One round nearly always does it. The others keep the test from depending on luck.
        for _round in range(40):
            if race(world, branches, 16, Mix({recruit: 1}, 1), journal).accepted_twice():
                break
    purchases = LedgerEntry.objects.filter(reason=LedgerEntry.Reason.RECRUITS).count()
    assert purchases > sum(bool(entry.redirects) or entry.unanswered for entry in journal.entries)
    assert any("recruit was acknowledged" in fault for fault in audit(world, journal))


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


@pytest.mark.django_db
def test_the_audit_notices_a_prize_paid_twice_and_a_lost_plan():
    world = create_world()
    player = Player(world, world.commanders[0], "", None, Random(0))
    wars.collect_prizes(player)
    assert "entries left unsettled is 1" in audit(world, Journal())[0]
    settle_due()
    assert audit(world, Journal()) == []

    prize = LedgerEntry.objects.filter(reason="tournament", commander__in=world.commanders)[0]
    prize.pk = None
    prize.save()
    form = wars.enter_the_tournament(player)
    entry = Entry(wars.enter_the_tournament, player.commander.pk, form, 1, ["/"], False)
    faults = "\n".join(audit(world, Journal([entry])))
    assert "the list of prizes is" in faults
    assert "seal/ was acknowledged, and then lost" in faults


@pytest.mark.django_db
def test_the_audit_notices_a_round_scored_twice_and_one_that_nobody_picked(client_of):
    world = create_world()
    player, journal = Player(world, world.commanders[0], "", None, Random(0)), Journal()
    client = client_of(player.commander)
    for operation in (circles.pick_a_round, circles.play_a_round, circles.close_a_round):
        form = operation(player)
        client.post(form.path, form.fields, follow=True)
        journal.entries.append(Entry(operation, player.commander.pk, form, 1, ["/"], False))
    assert audit(world, journal) == []

    Attempt.objects.update(points=F("points") * 2)
    faults = "\n".join(audit(world, Journal()))
    assert "has 2 points, but should have 1" in faults
    assert "round 1 was opened, though nobody picked it" in faults
