from datetime import UTC, datetime, timedelta

import pytest

from rules.war import MAX_WARRIORS, Unit
from rules.war.card_pay import CardPay, Unpaid
from rules.war.income import HOUR, Income
from rules.war.recruiting import militia, most_recruits, starting_armies
from rules.war.trimming import fitted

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


@pytest.mark.parametrize(
    ("chosen", "budget", "expected"),
    [
        ({AXE: 20, SPEAR: 10}, 205, {AXE: 10, SPEAR: 5}),
        ({AXE: 20, SPEAR: 10}, 200, {AXE: 11, SPEAR: 4}),
        ({AXE: 0, SPEAR: 1}, 100, {AXE: 0, SPEAR: 5}),
        ({}, 999, {AXE: 20, SPEAR: 10}),
    ],
    ids=["in proportion", "spends the rest", "only the chosen types", "nobody chosen"],
)
def test_a_party_is_fitted_to_a_price(chosen, budget, expected):
    assert fitted(chosen, {AXE: 20, SPEAR: 10}, budget, PRICES) == expected


def test_the_militia_is_of_the_cheapest_type():
    assert militia(PRICES, 20).counts == {MAGE: 20}


def test_starting_armies_make_do_with_the_types_that_exist():
    assert [army.counts for army in starting_armies({AXE: 12, MAGE: 10})] == [{AXE: 20}, {MAGE: 50}]
    assert starting_armies({}) == []
