from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from armies.models import Commander, GameSettings
from battles.display.fair_play import explain_barrier
from battles.services.attacks import AttackBarredError
from rules.war.fair_play import Barrier, Reason
from tests.actions import attack, text_of
from tests.conftest import NOON
from tests.factories import ArmyFactory, CommanderFactory, configure

HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def _stopped_clock(clock, db):
    pass


@contextmanager
def barred(*barrier):
    with pytest.raises(AttackBarredError) as refusal:
        yield
    assert refusal.value.barrier == Barrier(*barrier)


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
    with barred(Reason.ATTACK_LIMIT, NOON + 24 * HOUR):
        attack(target, other_army)
    clock.shift(18 * HOUR)
    assert attack(target, army).pk


def test_three_lost_defences_shield_until_the_first_is_a_day_old(clock, outsider, army, target):
    attack_hourly(clock, army, target, 3)

    assert "Shielded after losses in defence until 15 March, 12:00" in text_of(
        outsider.get("/battles/?q=olga")
    )
    with barred(Reason.SHIELD, NOON + 24 * HOUR):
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
    with barred(Reason.SHIELD, NOON + 24 * HOUR):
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
    with barred(Reason.SHIELD, NOON + 24 * HOUR):
        attack(archers, second, "tactical")


def test_the_newcomers_shield_is_off_until_the_admin_sets_it(clock, army, target):
    assert attack(army, target).pk
    configure(newcomer_shield_hours=48)

    with barred(Reason.NEWCOMER_SHIELD, NOON + 48 * HOUR):
        attack(army, target)
    assert attack(target, army).pk, "the first attacker gave up their own shield"


@pytest.mark.parametrize("joined", ["before it was on", "while it was on"])
def test_lowering_the_newcomers_shield_ends_no_running_one(clock, army, joined):
    newcomer = ArmyFactory() if joined == "before it was on" else None
    configure(newcomer_shield_hours=48)
    newcomer = newcomer or ArmyFactory()
    game_settings = GameSettings.load()
    game_settings.newcomer_shield_hours = 0
    game_settings.save()

    with barred(Reason.NEWCOMER_SHIELD, NOON + 48 * HOUR):
        attack(army, newcomer)
    assert attack(army, ArmyFactory()).pk


def test_the_shielded_are_told_why_and_their_profile_offers_no_attack(
    clock, owner, client_of, army, target
):
    profile, button = f"/battles/commanders/{target.commander_id}/", f"/attack/{target.pk}/"
    assert button in owner.get(profile).text

    attack_hourly(clock, army, target, 3)

    assert "After your losses in defence" in text_of(client_of(target.commander).get("/"))
    assert "Shielded after losses in defence" in text_of(owner.get(profile))
    assert button not in owner.get(profile).text
    configure(newcomer_shield_hours=48)
    assert "As a newcomer, you are shielded" in text_of(client_of(CommanderFactory()).get("/"))


@pytest.mark.parametrize("follows_harm", [True, False])
def test_three_dead_archers_raise_a_shield_only_where_harm_is_ignored(army, target, follows_harm):
    configure(shields_follow_harm=follows_harm)

    for _ in range(3):
        attack(army, ArmyFactory(commander=target.commander, troops={"archer": 1}))

    assert bool(Commander.objects.get(pk=target.commander_id).shielded_until) != follows_harm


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
    with barred(Reason.COMPUTER_ATTACKER):
        attack(Commander.objects.get(ladder_rank=9).armies.get(), target)


def test_the_admin_sets_the_period(clock, army, target):
    configure(fair_play_hours=2, attacks_per_period=1)
    attack(army, target)

    with barred(Reason.ATTACK_LIMIT, NOON + 2 * HOUR):
        attack(army, target)
    clock.shift(2 * HOUR)
    assert attack(army, target).rating_change


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        (Reason.COMPUTER_ATTACKER, "A computer commander never attacks."),
        (Reason.NEWCOMER_SHIELD, "Shielded as a newcomer until 14 March, 12:00 UTC."),
        (Reason.ATTACK_LIMIT, "You have used your 1 attack on this player for now."),
    ],
)
def test_a_barrier_is_put_into_words(reason, words):
    fair_play = GameSettings(attacks_per_period=1).fair_play

    assert words in strip_tags(explain_barrier(Barrier(reason, NOON), fair_play))
