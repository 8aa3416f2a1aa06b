"""Which fights between players count, and which raise a shield."""

from datetime import timedelta

import pytest
from django.utils import timezone

from armies.models import Army, Commander
from heroes_lib.refusals import RefusedError
from tests.actions import attack
from tests.factories import ArmyFactory

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def swords(commander):
    return ArmyFactory(commander=commander, troops={"sword": 500})


def archers(count=100, **fields):
    return ArmyFactory(troops={"archer": count}, **fields)


def win(army, target, sent=40):
    battle = attack(army, target, "armored", sent={"sword": sent})
    assert battle.winner == "attacker"
    return battle


def shield_of(army):
    return Commander.objects.get(pk=army.commander_id).shielded_until


@pytest.mark.parametrize(
    ("sent", "stars", "loot", "rating"),
    [(30, 3, 800, 16), (31, 2, 400, 16), (60, 2, 400, 16), (61, 1, 0, None)],
)
def test_a_cheaper_army_earns_more(swords, sent, stars, loot, rating):
    battle = win(swords, archers(), sent)

    assert (battle.stars, battle.loot, battle.rating_change) == (stars, loot, rating)


def test_a_lost_fair_fight_costs_rating_and_pays_nobody(swords, target):
    battle = attack(swords, target, sent={"sword": 10})

    assert (battle.loot, battle.rating_change) == (0, -16)
    assert Commander.objects.get(pk=target.commander_id).rating == 1016
    assert target.commander.ledger.count() == 1


def test_three_a_day_count_against_different_players(clock, swords):
    first = archers()
    targets = [first, archers(commander=first.commander), archers(), archers(), archers()]

    win(swords, archers(), sent=500)
    reasons = [win(swords, each).uncounted for each in targets]
    clock.shift(timedelta(hours=12))

    assert reasons == ["", "same_player", "", "", "day_limit"]
    assert win(swords, archers(commander=first.commander)).loot == 400


@pytest.mark.parametrize(("count", "loot"), [(19, 0), (20, 90)])
def test_an_army_of_under_twenty_pays_nothing(swords, count, loot):
    assert win(swords, archers(count), sent=11).loot == loot


def test_the_admins_armies_count_only_once_the_admin_plays(swords):
    first = archers(commander__is_superuser=True)
    assert win(swords, first).uncounted == "unused"

    attack(first, Army.objects.of_computers().first())

    assert win(swords, archers(commander=first.commander)).loot == 400


def test_the_third_lost_defence_shields_until_the_wounded_are_back(clock, army):
    target = archers(800)
    attack(army, target)
    attack(army, target)
    attack(ArmyFactory(), target)
    assert shield_of(target) is None

    attack(army, target)

    assert shield_of(target) == timezone.now() + timedelta(hours=12)
    with pytest.raises(RefusedError, match="shielded"):
        attack(army, target)
    clock.shift(timedelta(hours=12))
    with pytest.raises(RefusedError, match="wounded have come back"):
        attack(army, target)
    attack(army, target)
    assert shield_of(target) is None


def test_an_army_of_under_twenty_buys_no_shield(army):
    decoy = archers(19)
    for _ in range(5):
        attack(army, decoy)

    assert (decoy.counts(), shield_of(decoy)) == ({}, None)


def test_the_loss_of_the_last_army_raises_a_shield(army):
    first = archers(20)
    last = archers(20, commander=first.commander)

    attack(army, first, "tactical")
    assert (first.counts(), shield_of(first)) == ({}, None)
    attack(army, last, "tactical")

    assert shield_of(last)


def test_attacking_a_player_ends_a_shield_but_the_campaign_does_not(army, target):
    until = timezone.now() + timedelta(hours=1)
    Commander.objects.filter(pk=army.commander_id).update(shielded_until=until)

    attack(army, Army.objects.of_computers().first())
    assert shield_of(army) == until
    attack(army, target)

    assert shield_of(army) is None
