"""The rules around a battle."""

from datetime import UTC, datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from rules.war import BattleRules, fight
from rules.war.activity import Activity, Inactive
from rules.war.aftermath import aftermath
from rules.war.grounds import Stationing
from rules.war.rating import Swing
from rules.war.rewards import Reward, Rewards, Uncounted
from rules.war.shields import Defender, Reason, Refusal, Shields, refusal
from rules.war.stars import Marks
from tests.rules.units import ARCHER, army

NOW = datetime(2031, 3, 14, 12, tzinfo=UTC)
HOUR = timedelta(hours=1)


def basic(attacker, defender):
    return fight(BattleRules.BASIC, attacker, defender, Random(0))


def test_a_ground_fixes_the_rule_set_while_it_is_open():
    stationing = Stationing([BattleRules.BASIC, BattleRules.ARMORED])

    assert stationing.rules_against("walls") == ["armored"]
    assert (
        stationing.rules_against("forest") == stationing.rules_against("") == ["basic", "armored"]
    )


def test_a_rung_can_move_the_third_star_but_not_the_second():
    assert [Marks.against(1000, 70).stars(sent) for sent in (700, 701, 1000, 1001)] == [3, 2, 2, 1]


@pytest.mark.parametrize(("price", "loot"), [(301, 150), (800, 400), (90_000, 400)])
def test_loot_is_half_the_price_up_to_a_limit_and_the_third_star_doubles_it(price, loot):
    even = Swing(16, 0, -16)

    assert Rewards().against_player(price, (1000, 1000), None) == {
        1: Reward(uncounted=Uncounted.UNFAIR),
        2: Reward(loot, even),
        3: Reward(2 * loot, even),
    }


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({}, None),
        ({"unused": True}, Uncounted.UNUSED),
        ({"defenders": 19}, Uncounted.SMALL_ARMY),
        ({"same_player": True}, Uncounted.SAME_PLAYER),
        ({"fought_today": 3}, Uncounted.DAY_LIMIT),
    ],
)
def test_which_fair_fights_count(facts, reason):
    third = {"defenders": 20, "fought_today": 2, "same_player": False}

    assert Rewards().why_uncounted(**third | facts) is reason
    assert bool(Rewards().against_player(500, (1000, 1000), reason)[3].gold) is (reason is None)


def test_only_new_stars_pay_on_the_campaign():
    assert [each.gold for each in Rewards().on_campaign(4, best_stars=1).values()] == [0, 200, 400]


def player(pk, *, is_computer=False, shielded_until=None):
    return SimpleNamespace(pk=pk, is_computer=is_computer, shielded_until=shielded_until)


@pytest.mark.parametrize(
    ("attacker", "defender", "are_on", "expected"),
    [
        (player(1), player(2, shielded_until=NOW), True, None),
        (player(1), player(2, shielded_until=NOW + HOUR), True, Refusal(Reason.SHIELD, NOW + HOUR)),
        (player(1), player(1), True, Refusal(Reason.OWN_ARMY)),
        (player(1, is_computer=True), player(2), True, Refusal(Reason.COMPUTER_ATTACKER)),
        (player(1), player(2), False, Refusal(Reason.BATTLES_OFF)),
    ],
)
def test_who_may_attack_whom(attacker, defender, are_on, expected):
    assert refusal(attacker, defender, NOW, battles_are_on=are_on) == expected


@pytest.mark.parametrize(
    ("attackers", "defenders", "lost_today", "is_raised"),
    [
        (99, 20, 2, True),
        (99, 20, 7, True),
        (99, 20, 1, False),
        (99, 19, 2, False),
        (1, 20, 2, False),
    ],
)
def test_the_third_lost_defence_raises_a_shield(attackers, defenders, lost_today, is_raised):
    battle = basic(army(axe=attackers), army(archer=defenders))
    defender = Defender(lost_today, has_another_army=False)

    assert Shields().is_raised(battle, defender) is is_raised
    assert not Shields(lost_defences=0).is_raised(battle, defender)


def test_the_loss_of_the_last_army_raises_a_shield_at_once():
    battle = fight(BattleRules.TACTICAL, army(archer=9999), army(archer=20), Random(0))

    assert Shields().is_raised(battle, Defender(0, has_another_army=False))
    assert not Shields().is_raised(battle, Defender(0, has_another_army=True))


def test_a_defenders_fallen_are_wounded_and_an_attackers_are_gone():
    whole, reward, defender = army(axe=100), Reward(90, Swing(16, 0, -16)), Defender(0, False)
    won, lost = (
        aftermath(
            basic(army(axe=sent), army(archer=21)), whole, 2, reward, defender, Shields(), NOW
        )
        for sent in (50, 3)
    )

    assert (won.army, won.target.size, won.wounded) == (whole, 10, {ARCHER: 11})
    assert (won.stars, won.gold, won.rating_change, won.healed_at) == (2, 90, 16, NOW + 12 * HOUR)
    assert (lost.army.size, lost.target.size, lost.wounded) == (98, 21, {})
    assert (lost.stars, lost.gold, lost.rating_change) == (0, 0, -16)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({}, None),
        ({"is_admin": True}, Inactive.ADMIN),
        ({"has_army": False}, Inactive.NO_ARMY),
        ({"last_seen": NOW - HOUR}, Inactive.AWAY),
    ],
)
def test_who_is_inactive(facts, reason):
    facts = {"is_admin": False, "has_army": True, "last_seen": NOW, "now": NOW} | facts

    assert Activity(True, HOUR).why_inactive(**facts) is reason
    assert Activity(False, HOUR).why_inactive(**facts) is None
