"""Exact odds of Basic and Armored battles, against plain enumeration."""

from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from battles.forecast import forecast, odds_of, summed
from battles.forecast.summed import shares
from rules.war import MAX_WARRIORS, Army, BattleRules, Speciality, Unit
from rules.war.blows import blow_table
from tests.forecast.agreement import generated
from tests.forecast.units import GIANTS
from tests.rules.units import army

BASIC, ARMORED, TACTICAL = BattleRules
summed_rules = pytest.mark.parametrize("rules", [BASIC, ARMORED])


def enumerated(rules, strikers, enemy):
    """The chance of each total, in fractions, from every target and roll of every warrior."""
    ways = Counter({0: 1})
    for unit in strikers.counts.elements():
        blows = Counter(
            blow
            for target in enemy.counts.elements()
            for blow in (unit.rolls if rules is BASIC else blow_table(unit, target))
        )
        before, ways = ways, Counter()
        for total, many in before.items():
            ways.update({total + blow: many * times for blow, times in blows.items()})
    return {total: Fraction(many, ways.total()) for total, many in ways.items()}


@summed_rules
@pytest.mark.parametrize("seed", range(8))
def test_shares_are_those_of_enumeration(rules, seed):
    _, attacker, defender = generated(rules, seed)
    ours, theirs = enumerated(rules, attacker, defender), enumerated(rules, defender, attacker)

    by_sign = Counter()
    for dealt, chance in ours.items():
        for taken, other in theirs.items():
            by_sign[np.sign(dealt - taken)] += float(chance * other)
    expected = (by_sign[1], by_sign[0], by_sign[-1], 0)
    assert shares(rules, attacker, defender) == pytest.approx(expected, abs=1e-9)


def test_thousands_of_coins_follow_the_binomial():
    coin = Unit("coin", 0, 1, hp=1)
    # Our heads and their tails are 5,950 fair coins, of which 2,950 make a draw.
    wins = sum(comb(5950, heads) for heads in range(2951, 3300)) / 2**5950
    found = shares(BASIC, Army.of({coin: 3000}), Army.of({coin: 2950}))
    assert found[:2] == pytest.approx((wins, comb(5950, 2950) / 2**5950), abs=1e-9)


def test_a_rare_great_blow_is_not_cut_off():
    slayer = Unit("slayer", 100, 100, hp=1, specialities=(Speciality("dragon", 1000),))
    wall, dragon = Unit("wall", 0, 0, hp=1, armor=100), Unit("dragon", 0, 0, hp=1)
    found = shares(ARMORED, Army.of({slayer: 1}), Army.of({wall: 99_999, dragon: 1}))
    assert found == pytest.approx((1e-5, 1 - 1e-5, 0, 0), abs=1e-9)


@summed_rules
def test_a_million_a_side_of_the_starting_types_are_exact(rules):
    million = army(spear=MAX_WARRIORS // 2, cavalry=MAX_WARRIORS // 2)
    odds = odds_of(rules, million, million)
    assert odds.margin == 0 < odds.draws
    assert odds.attacker.wins == pytest.approx(odds.defender.wins, abs=1e-8)


@summed_rules
def test_a_wider_lead_is_approximated_within_the_error_stated(rules, monkeypatch):
    armies = Army.of(dict.fromkeys(GIANTS, 1000)), Army.of(dict.fromkeys(GIANTS, 1003))
    rough = shares(rules, *armies)
    assert 0 < odds_of(rules, *armies).margin == rough.error < 0.01
    monkeypatch.setattr(summed, "WIDEST", 2**20)
    assert rough[:3] == pytest.approx(shares(rules, *armies)[:3], abs=1e-4)


def test_the_loser_is_halved_and_nobody_flees():
    # One roll of 2-6 against one of 1-5: 15 wins, 4 draws and 6 defeats in 25.
    odds = forecast(BASIC, army(axe=1), army(archer=1), 1)
    assert (odds.attacker.wins, odds.draws, odds.defender.wins, odds.margin) == (0.6, 0.16, 0.24, 0)
    assert (odds.attacker.dead, odds.defender.dead, odds.attacker.fled) == (0.24, 0.6, 0)
    odds = odds_of(BASIC, army(axe=99), army(archer=7))
    assert [(each.low, each.mean, each.high) for each in odds.defender.losses] == [(4, 4, 4)]
    assert [(each.low, each.mean, each.high) for each in odds.attacker.losses] == [(0, 0, 0)]


def test_a_tactical_battle_has_no_total():
    with pytest.raises(ValueError, match="not decided by a sum"):
        shares(TACTICAL, army(axe=1), army(axe=1))
