from datetime import timedelta

import pytest

from armies.models import Commander
from heroes_lib.refusals import RefusedError
from tests.actions import attack, text_of
from tests.factories import ArmyFactory, CommanderFactory, configure

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _stopped_clock(clock, db):
    pass


def attack_hourly(clock, army, target, times):
    for _ in range(times):
        attack(army, target)
        clock.shift(HOUR)


def ratings(*armies):
    return [Commander.objects.get(pk=army.commander_id).rating for army in armies]


def test_a_seventh_attack_on_a_player_waits_for_the_first_to_be_a_day_old(
    clock, client_of, army, target
):
    attack_hourly(clock, target, army, 6)
    other_army = ArmyFactory(commander=army.commander)

    page = client_of(target.commander).get(f"/battles/attack/{other_army.pk}/")
    assert "your 6 attacks on this player" in text_of(page)
    assert "again from 15 March, 12:00 UTC" in text_of(page)
    assert "options" not in page.context
    with pytest.raises(RefusedError, match="6 attacks"):
        attack(target, other_army)
    clock.shift(18 * HOUR)
    assert attack(target, army).pk


def test_three_lost_defences_shield_until_the_first_is_a_day_old(clock, outsider, army, target):
    attack_hourly(clock, army, target, 3)

    assert "Shielded after losses in defence until 15 March, 12:00" in text_of(
        outsider.get("/battles/?q=olga")
    )
    with pytest.raises(RefusedError, match="Shielded"):
        attack(ArmyFactory(), target)
    clock.shift(21 * HOUR)
    assert attack(army, target).pk


def test_defeats_more_than_a_day_apart_raise_no_shield(clock, army, target):
    attack_hourly(clock, army, target, 2)
    clock.shift(23 * HOUR)
    attack(army, target)

    assert Commander.objects.get(pk=target.commander_id).shielded_until is None


def test_attacking_a_player_ends_a_shield_but_attacking_the_computer_does_not(clock, army, target):
    attack_hourly(clock, army, target, 3)

    attack(target, Commander.objects.get(ladder_rank=1).armies.get())
    with pytest.raises(RefusedError, match="Shielded"):
        attack(army, target)
    attack(target, ArmyFactory(troops={"archer": 1}))
    assert attack(army, target).pk


def test_the_last_army_is_shielded_when_the_one_before_it_is_destroyed(army):
    first, second = CommanderFactory().armies.all()

    attack(army, first, "tactical")
    assert first.commander.armies.count() == 2  # Axemen kill only the types that they meet.
    archers = ArmyFactory(commander=army.commander, troops={"archer": 20_000})
    attack(archers, first, "tactical")

    assert list(first.commander.armies.all()) == [second]
    with pytest.raises(RefusedError, match="Shielded"):
        attack(archers, second, "tactical")


def test_the_newcomers_shield_is_off_until_the_admin_sets_it(clock, army, target):
    assert attack(army, target).pk
    configure(newcomer_shield_hours=48)

    with pytest.raises(RefusedError, match=r"newcomer until .*16 March, 12:00"):
        attack(army, target)
    assert attack(target, army).pk, "the first attacker gave up their own shield"


def test_repeat_wins_in_a_day_count_for_nothing_whoever_attacks(clock, army, target):
    attack(army, target)
    assert ratings(army, target) == [1016, 984]

    attack(army, target)
    attack(target, army)
    assert ratings(army, target) == [1016, 984]

    clock.shift(24 * HOUR)
    attack(target, army)
    assert ratings(army, target) == [1031, 969]
    assert Commander.objects.get(pk=army.commander_id).victories == 2


def test_a_decoys_death_shields_nobody(army, target):
    attack(army, ArmyFactory(commander=target.commander, troops={"archer": 1}))

    assert attack(army, target).pk


def test_a_computer_commander_never_attacks(target):
    with pytest.raises(RefusedError, match="never attacks"):
        attack(Commander.objects.get(ladder_rank=9).armies.get(), target)


def test_the_admin_sets_the_period(clock, army, target):
    configure(fair_play_hours=2, attacks_per_period=1)
    attack(army, target)

    with pytest.raises(RefusedError, match=r"your 1 attack on .*14 March, 14:00"):
        attack(army, target)
    clock.shift(2 * HOUR)
    assert attack(army, target).rating_change
