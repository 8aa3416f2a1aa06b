from datetime import UTC, datetime, timedelta

import pytest

from rules.war import MAX_WARRIORS, Army, BattleRules, Unit
from rules.war.card_pay import CardPay, Unpaid
from rules.war.income import HOUR, Income
from rules.war.infirmary import Infirmary
from rules.war.loot import Cut, Loot, LootTerms, Pay
from rules.war.recruiting import militia, most_recruits, price_of, starting_armies

NOON = datetime(2031, 3, 14, 12, tzinfo=UTC)
AXE, SPEAR, MAGE = (Unit(key, 1, 5, hp=3) for key in ("axe", "spear", "mage"))
PRICES = {AXE: 12, SPEAR: 17, MAGE: 10}


@pytest.mark.parametrize(
    ("gold", "minutes", "expected"),
    [(500, -90, 500), (500, 59, 500), (500, 60, 520), (590, 60, 600), (700, 600, 700)],
)
def test_income_comes_by_the_whole_hour_up_to_the_cap(gold, minutes, expected):
    purse = Income(per_hour=20, cap=600).purse(gold, NOON, NOON + timedelta(minutes=minutes))

    assert (purse.gold, purse.is_full) == (expected, expected >= 600)


def test_the_part_of_an_hour_already_waited_is_kept():
    purse = Income(20, 600).purse(0, NOON, NOON + 2.5 * HOUR)

    assert (purse.counted_at, purse.next_income_at) == (NOON + 2 * HOUR, NOON + 3 * HOUR)


def test_loot_is_a_share_of_the_price_of_the_dead_rounded_down():
    terms = Loot(5, 30, 400).from_player()

    assert price_of({AXE: 10, SPEAR: 3}, PRICES) == 171
    assert terms.pay({AXE: 10, SPEAR: 3}, PRICES) == Pay(8)


@pytest.mark.parametrize(
    ("paid_today", "pay"),
    [
        ({}, Pay(360)),
        ({2: 100}, Pay(300, Cut.DAILY_CAP)),
        ({2: 300, 3: 300}, Pay(0, Cut.DAILY_CAP)),
        ({1: 1}, Pay(0, Cut.PAID_TODAY)),
    ],
)
def test_a_computer_pays_once_a_day_and_all_of_them_up_to_the_cap(paid_today, pay):
    assert Loot(5, 30, 400).from_computer(1, paid_today).pay({AXE: 100}, PRICES) == pay


@pytest.mark.parametrize(
    ("terms", "killed", "pay"),
    [
        (Loot(5, 0, 400).from_computer(1, {}), 100, Pay(0, Cut.SWITCHED_OFF)),
        (Loot(5, 30, 0).from_computer(1, {}), 100, Pay(0, Cut.SWITCHED_OFF)),
        (LootTerms(5), 1, Pay(0, Cut.TOO_FEW)),
        (LootTerms(5, stakes=25), 100, Pay(15, Cut.LOW_STAKES)),
        (LootTerms(5, infirmary=Infirmary(90, HOUR)), 100, Pay(60)),
        (LootTerms(5, infirmary=Infirmary(90, HOUR)), 9, Pay(0, Cut.WOUNDED)),
    ],
)
def test_loot_that_is_cut_names_the_cause(terms, killed, pay):
    assert terms.pay({AXE: killed}, PRICES) == pay


def test_a_prize_grows_with_the_rung_and_is_paid_once():
    loot = Loot(5, 30, 400, first_win_prize=50)

    assert [loot.prize(3, taken=taken) for taken in (False, True)] == [150, 0]


def test_the_most_loot_is_for_half_the_army_unless_the_battle_is_tactical():
    enemy = Army.of({MAGE: 7})

    assert [LootTerms(100).most(rules, enemy, PRICES).gold for rules in BattleRules] == [40, 40, 70]


@pytest.mark.parametrize(
    ("pay", "facts", "reason"),
    [
        (CardPay(15, 3), {}, None),
        (CardPay(15, 3), {"won": False, "hinted": True}, Unpaid.NOT_WON),
        (CardPay(15, 3), {"fresh_deal": False, "guest": True}, Unpaid.SEEN),
        (CardPay(15, 3), {"hinted": True, "guest": True}, Unpaid.HINTED),
        (CardPay(15, 3), {"guest": True}, Unpaid.GUEST),
        (CardPay(0, 3), {}, Unpaid.SWITCHED_OFF),
        (CardPay(15, 0), {}, Unpaid.SWITCHED_OFF),
        (CardPay(15, 3), {"paid_today": 3}, Unpaid.DAY_LIMIT),
    ],
)
def test_only_a_players_first_unaided_wins_on_fresh_deals_pay(pay, facts, reason):
    paying = {"won": True, "fresh_deal": True, "hinted": False, "guest": False, "paid_today": 2}

    assert pay.why_unpaid(**paying | facts) is reason


def test_a_card_win_pays_by_its_score():
    assert CardPay(15, 3).gold(21) == 315


def test_recruits_are_limited_by_gold_and_by_room():
    assert most_recruits(army_size=5, gold=100, price=12) == 8
    assert most_recruits(MAX_WARRIORS - 3, gold=100, price=12) == 3
    assert most_recruits(5, gold=-30, price=12) == 0


def test_the_militia_is_of_the_cheapest_type():
    assert militia(PRICES, 20).counts == {MAGE: 20}


def test_starting_armies_make_do_with_the_types_that_exist():
    assert [army.counts for army in starting_armies({AXE: 12, MAGE: 10})] == [{AXE: 20}, {MAGE: 50}]
    assert starting_armies({}) == []
