"""The attack itself: who goes and comes back, and that what was shown is what is fought."""

from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection

from armies.models import Army, Commander, UnitType
from armies.services import armies
from battles.models import Battle
from battles.queries.stamps import Stamp
from battles.services import attacks
from heroes_lib.refusals import RefusedError
from rules import war
from rules.war.grounds import Ground
from tests.actions import attack, orders_for
from tests.factories import ArmyFactory, configure

#: Sure to beat `target` behind walls, for three stars.
SWORDS = {"sword": 30}


def refusal_of(army, orders):
    before = Battle.objects.count()
    with pytest.raises(RefusedError) as caught:
        attacks.attack(army.commander, orders)
    assert Battle.objects.count() == before
    return caught.value.message


def test_only_those_sent_can_fall(army, target):
    battle = attack(army, target, sent={"axe": 11})

    assert (battle.winner, battle.stars) == ("defender", 0)
    assert battle.report["attacker"]["before"] == {"axe": 11}
    assert (army.counts(), target.counts()) == ({"axe": 4994}, {"archer": 101})
    assert not army.wounded.exists()


def test_a_tactical_battle_takes_the_fallen_from_both_armies(db):
    ours, theirs = ArmyFactory(troops={"axe": 100}), ArmyFactory(troops={"axe": 90})

    battle = attack(ours, theirs, "tactical")

    assert battle.attacker_losses > 0 < battle.defender_losses
    assert ours.counts() == {"axe": 100 - battle.attacker_losses}
    assert theirs.counts() == {"axe": 90 - battle.defender_losses}


def test_an_attacker_with_nobody_left_is_disbanded(army):
    lone = ArmyFactory(troops={"archer": 1})

    attack(lone, army)

    assert not Army.objects.filter(pk=lone.pk).exists()


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ({}, "at least one warrior"),
        ({"axe": 0}, "at least one warrior"),
        ({"axe": 5001}, "only 5,000 of the type “Axeman”"),
        ({"spear": 1}, "only 0 of the type “Spearman”"),
    ],
)
def test_nobody_goes_who_is_not_there(army, target, sent, words):
    assert words in refusal_of(army, orders_for(army, target, sent=sent))


def test_nobody_attacks_themselves_or_with_anothers_army(army, target):
    own = ArmyFactory(commander=army.commander)

    assert "can't attack" in refusal_of(army, orders_for(army, own))
    assert "no longer there" in refusal_of(target, orders_for(army, own))


@pytest.mark.parametrize("against", [{"archer": 101}, {"archer": 1}, {"axe": 50_000}, None])
def test_orders_sent_twice_attack_once(army, against):
    target = ArmyFactory(troops=against) if against else Army.objects.of_computers().first()
    orders = orders_for(army, target, sent={"axe": 100})
    attacks.attack(army.commander, orders)

    assert "You have attacked this commander since" in refusal_of(army, orders)


def reorder(army, *order):
    armies.set_melee_order(army.commander, army.pk, order)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda ours, theirs: reorder(theirs, "axe", "cavalry"), "melee order has changed"),
        (lambda ours, theirs: reorder(ours, "cavalry", "spear"), "melee order has changed"),
        (lambda *_: UnitType.objects.filter(key="axe").update(hp=9), "stats or prices"),
        (lambda *_: UnitType.objects.filter(key="axe").update(price=13), "stats or prices"),
        (lambda *_: configure(most_loot=1), "reward has changed"),
        (lambda *_: configure(fair_fights_per_day=0), "fair fights are used up"),
        (lambda *_: configure(tactical_enabled=False), "ground is closed"),
        (lambda _, theirs: attack(ArmyFactory(troops={"axe": 900}), theirs), "Somebody else"),
        (lambda _, theirs: attack(ArmyFactory(), theirs), "moved the ratings"),
        (
            lambda _, theirs: armies.dismiss(theirs.commander, theirs.pk, 1, {"axe": 1}),
            "warriors have changed",
        ),
        (lambda _, theirs: armies.station(theirs.commander, theirs.pk, Ground.WALLS), "Walls"),
    ],
)
def test_a_change_refuses_the_attack_with_its_true_cause(db, change, cause):
    ours = ArmyFactory(troops={"spear": 20, "cavalry": 20})
    theirs = ArmyFactory(troops={"cavalry": 32, "axe": 30})
    orders = orders_for(ours, theirs, "tactical")

    change(ours, theirs)

    assert cause in refusal_of(ours, orders)


def test_a_change_that_touches_neither_odds_nor_reward_refuses_nothing(army):
    theirs = ArmyFactory(troops={"cavalry": 30, "spear": 1})
    orders = orders_for(army, theirs, "basic", {"axe": 1000})
    reorder(theirs, "spear", "cavalry")
    armies.split(army.commander, army.pk, army.version, {"axe": 4000})
    attack(ArmyFactory(), theirs)

    assert attacks.attack(army.commander, orders).stars == 1


def test_a_change_during_the_fight_voids_it(army, target):
    orders, fight = orders_for(army, target), war.fight

    def fight_while_stats_change(*args):
        UnitType.objects.filter(key="archer").update(hp=3)
        return fight(*args)

    with patch("rules.war.fight", fight_while_stats_change):
        assert "stats or prices" in refusal_of(army, orders)
    assert target.counts() == {"archer": 101}


@pytest.mark.django_db(transaction=True)
def test_the_battle_is_fought_outside_any_transaction(army, target):
    fight, locked = war.fight, []

    def watched(*args):
        locked.append(connection.in_atomic_block)
        return fight(*args)

    with patch("rules.war.fight", watched):
        attack(army, target)

    assert locked == [False]


def test_a_page_left_open_meets_the_wounded_who_are_due(clock, army, target):
    attack(army, target)
    orders = orders_for(army, target)
    clock.shift(timedelta(hours=12))

    assert "Their wounded have come back" in refusal_of(army, orders)
    assert target.counts() == {"archer": 101}


def test_what_was_promised_is_paid(commander, target):
    orders = orders_for(ArmyFactory(commander=commander, troops=SWORDS), target, "armored")
    promised, before = orders.stamp.rewards[3], (commander.gold, commander.rating)

    battle = attacks.attack(commander, replace(orders, stamp=Stamp.loads(orders.stamp.dumps())))

    commander.refresh_from_db()
    assert (battle.stars, battle.attacker_price, battle.defender_price) == (3, 450, 909)
    assert (commander.gold - before[0], commander.rating - before[1]) == (800, 16)
    assert (promised.gold, promised.rating.won) == (battle.loot, battle.rating_change) == (800, 16)
    assert commander.ledger.first().source == battle.token


def test_a_stamp_survives_its_form_and_nothing_else_is_one(army, target):
    stamp = orders_for(army, target).stamp

    assert Stamp.loads(stamp.dumps()) == stamp
    for text in ("", "0 1:1", stamp.dumps()[:-1]):
        with pytest.raises(ValueError, match="no stamp"):
            Stamp.loads(text)


def test_revenge_leaves_the_raid_unread(army, target):
    raid = attack(army, target)

    attack(target, army)

    raid.refresh_from_db()
    assert (raid.avenged, raid.unread) == (True, True)
    assert Commander.objects.get(pk=target.commander_id).unread_reports == 1
