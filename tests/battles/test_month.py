"""The simulated month in miniature, and proof that each of its checks can fail."""

import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest
from django.db import transaction
from django.db.models import F

from armies.models import Army, Commander, LedgerEntry, Troop
from battleofcards.models import CardGame
from battles.models import Battle
from fronts.models import Entry
from heroes_lib.refusals import RefusedError
from sandbox.month import books, checks, honesty, limits, survival
from sandbox.month.roles import ROLES, cast
from sandbox.month.simulation import simulate
from tests.factories import configure

pytestmark = [pytest.mark.django_db, pytest.mark.no_cover]


def duels():
    return Battle.objects.filter(against_computer=False)


def raise_by_one(rows, field):
    assert rows.model.objects.filter(pk=rows.first().pk).update(**{field: F(field) + 1})


def repeat(row, times=1, **changes):
    """Copies a battle or a card game."""
    for copy in range(times):
        row.pk, row.token = None, f"copy{copy}"
        vars(row).update(changes, challenge_token=None)
        row.save()


def mint_gold():
    """Leaves the ledger balanced."""
    player = Commander.objects.filter(ladder_rank=None).first()
    player.ledger.create(reason=LedgerEntry.Reason.LOOT, amount=1, balance=player.gold + 1)
    raise_by_one(Commander.objects.filter(pk=player.pk), "gold")


def playing(role):
    return Commander.objects.filter(username__startswith=role).order_by("pk")


def enrich(role):
    assert Troop.objects.filter(army__commander__in=playing(role)).update(count=100_000)


def throw_a_fight(**gains):
    elder, younger = playing("accomplice")
    repeat(won_duel(), attacker_id=elder.pk, defender_id=younger.pk, **gains)


def pay_a_second_account():
    assert Entry.objects.filter(commander=playing("accomplice").last()).update(prize=1)
    Entry.objects.exclude(commander=playing("accomplice").last()).update(prize=0)


def won_duel():
    return duels().filter(winner="attacker").order_by("defender_losses").last()


def paid_ladder_win():
    return Battle.objects.filter(against_computer=True, loot__gt=0).last()


CORRUPTIONS = (
    (books.ledgers_balance, lambda: raise_by_one(Commander.objects, "gold")),
    (books.ledgers_balance, lambda: raise_by_one(LedgerEntry.objects, "balance")),
    (books.gold_has_a_source, mint_gold),
    (books.gold_has_a_source, lambda: LedgerEntry.objects.filter(reason="recruits").delete()),
    (books.gold_has_a_source, lambda: configure(gold_per_hour=1)),
    (books.warriors_are_accounted_for, lambda: Army.objects.last().delete()),
    (books.warriors_are_accounted_for, lambda: raise_by_one(Troop.objects, "count")),
    (books.warriors_are_accounted_for, lambda: raise_by_one(Army.objects, "size")),
    (books.warriors_are_accounted_for, lambda: won_duel().delete()),
    (
        books.ratings_sum_to_a_constant,
        lambda: raise_by_one(Commander.objects.filter(ladder_rank=None), "rating"),
    ),
    (limits.attacks_are_limited, lambda: repeat(won_duel(), times=6)),
    (limits.shields_hold, lambda: repeat(won_duel(), times=3)),
    (limits.repeat_wins_are_unrated, lambda: repeat(won_duel(), rating_change=16)),
    (limits.ladder_loot_is_limited, lambda: repeat(paid_ladder_win(), loot=1)),
    (limits.ladder_loot_is_limited, lambda: configure(computer_loot_per_day=1)),
    (limits.card_pay_is_limited, lambda: repeat(CardGame.objects.filter(gold__gt=0)[0], times=3)),
    (survival.nobody_is_stuck, lambda: configure(basic_enabled=False)),
    (limits.tournaments_pay_each_address_once, lambda: Entry.objects.update(prize=300)),
    (limits.tournaments_pay_each_address_once, pay_a_second_account),
    (survival.raided_keep_three_quarters, lambda: configure(infirmary_hours=25)),
    (honesty.playing_beats_idling, lambda: enrich("idler")),
    (honesty.devotion_beats_bullying, lambda: playing("bully").update(rating=2000)),
    (
        honesty.devotion_beats_bullying,
        lambda: LedgerEntry.objects.filter(commander__in=playing("devoted")).delete(),
    ),
    (honesty.cooperation_gains_nothing, lambda: throw_a_fight(loot=10_000)),
    (honesty.cooperation_gains_nothing, lambda: throw_a_fight(rating_change=100)),
)


def test_a_sound_run_passes_every_check_and_a_corrupted_one_fails():
    """One test, so that the simulation runs once."""
    diary = simulate(seed=1, roles=cast(13), days=3)
    assert diary.refusals, "no limit was put to the test"
    # Three days are too few to set the roles apart, and benchmarks.month is there for that.
    faults = checks.faults(diary)
    assert {name for name in faults if faults[name]} <= vars(honesty).keys()

    assert {check for check, _ in CORRUPTIONS} == set(checks.CHECKS)
    for number, (check, corrupt) in enumerate(CORRUPTIONS):
        with transaction.atomic():
            corrupt()
            found = set(check(diary)) - set(faults[check.__name__])
            assert found, f"{check.__name__} missed corruption {number}"
            transaction.set_rollback(True)

    Army.objects.filter(commander__ladder_rank=None).delete()
    with patch("armies.services.recruiting.call_militia", side_effect=RefusedError("No militia.")):
        assert len(list(survival.nobody_is_stuck(diary))) == 13


def test_the_seed_decides_the_run():
    def ledger_of(seed):
        with transaction.atomic():
            simulate(seed, cast(4, [role for role in ROLES if role.attendance < 1]), days=2)
            rows = list(LedgerEntry.objects.values_list("created_at", "amount", "note"))
            transaction.set_rollback(True)
        return rows

    assert ledger_of(1) == ledger_of(1) != ledger_of(2)


def test_the_command_exits_with_1_on_a_fault_and_leaves_the_sites_data_alone(tmp_path):
    arguments = ["--commanders=1", "--days=1", "--only=idler", "--set=basic_enabled=0"]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.month", *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"HEROES_DATA_DIR": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1
    assert "nobody is stuck: FAILED" in done.stdout
    assert "ledgers balance: ok" in done.stdout
    assert not list(tmp_path.iterdir())
