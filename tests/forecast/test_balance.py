"""The balance lab, and the default prices chosen with it."""

import pickle
from dataclasses import replace
from itertools import product

import pytest

from battles.forecast import forecast
from battles.forecast.balance import Basis, Finding, FindingKind, balanced_price, study
from rules.war import BattleRules, Unit
from sandbox.default_units import DEFAULT_PRICES, DEFAULT_UNITS
from tests.rules.units import ARCHER, AXE, CAVALRY, SWORD, UNITS, army

PRICES = dict(zip(UNITS.values(), DEFAULT_PRICES, strict=True))


def test_the_sandbox_has_the_unit_table_of_the_rules():
    assert tuple(UNITS.values()) == DEFAULT_UNITS


def test_at_default_prices_none_is_always_the_best_buy_and_each_is_worth_buying():
    result = study(PRICES)
    assert len({result.best_buy(rules) for rules in BattleRules}) > 1
    for key in UNITS:
        assert any(result.worth_buying(rules, key) for rules in BattleRules)
    assert result.findings == (Finding(FindingKind.LOSES_TO_ALL, "archer", BattleRules.ARMORED),)


@pytest.mark.parametrize("rules", BattleRules)
@pytest.mark.parametrize(("basis", "axes"), [(Basis.NUMBERS, 50), (Basis.GOLD, 75)])
def test_a_cell_is_the_rows_share_of_wins_with_draws_as_half(rules, basis, axes):
    odds = forecast(rules, army(cavalry=50), army(axe=axes), 4000, seed=1)
    share = study({AXE: 12, CAVALRY: 18}).wins(rules, basis, "cavalry", "axe")
    assert share == pytest.approx(odds.attacker.wins + odds.draws / 2, abs=0.03)


def test_opposite_cells_add_up_to_one_and_a_type_is_even_with_itself():
    result = study(PRICES)
    for rules, basis, row, column in product(BattleRules, Basis, UNITS, UNITS):
        both = result.wins(rules, basis, row, column) + result.wins(rules, basis, column, row)
        assert both == pytest.approx(1)


def test_a_change_to_one_type_leaves_the_other_cells_exactly_as_they_were():
    changed = {replace(unit, hp=9) if unit is AXE else unit: each for unit, each in PRICES.items()}
    before, after = study(PRICES), study(changed)
    moved = {
        (row, column)
        for *name, row, column in product(BattleRules, Basis, UNITS, UNITS)
        if before.wins(*name, row, column) != after.wins(*name, row, column)
    }
    assert moved
    assert all("axe" in pair for pair in moved)


def test_a_bargain_beats_all_and_is_the_best_buy_everywhere():
    findings = study(PRICES | {CAVALRY: 2}).findings
    assert Finding(FindingKind.BEST_BUY_EVERYWHERE, "cavalry") in findings
    assert all(Finding(FindingKind.BEATS_ALL, "cavalry", each) in findings for each in BattleRules)


def test_a_luxury_loses_to_all_and_is_worth_buying_nowhere():
    # At this price, equal gold would buy more axemen than an army can hold.
    findings = study(PRICES | {SWORD: 100_000, AXE: 1}).findings
    assert Finding(FindingKind.WORTH_BUYING_NOWHERE, "sword") in findings
    assert all(Finding(FindingKind.LOSES_TO_ALL, "sword", each) in findings for each in BattleRules)


def test_a_type_whose_best_roll_stops_at_anothers_armor_cannot_hurt_it():
    findings = study({replace(ARCHER, max_damage=4): 9, SWORD: 15, AXE: 12}).findings
    harmless = [each for each in findings if each.kind is FindingKind.CANNOT_HURT]
    assert harmless == [Finding(FindingKind.CANNOT_HURT, "archer", other="sword")]


def test_a_lone_type_has_no_findings():
    result = study({AXE: 1})
    assert (result.findings, result.best_buy(BattleRules.BASIC)) == ((), "axe")


@pytest.mark.full
def test_twenty_types_still_get_enough_runs_to_show_that_clones_are_even():
    result = study({Unit(f"clone{number}", 1, 4, hp=3): 10 for number in range(20)})
    for rules in BattleRules:
        assert result.wins(rules, Basis.GOLD, "clone0", "clone19") == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize("prices", [{}, {AXE: 0, SWORD: 5}])
def test_no_types_or_a_free_one_is_refused(prices):
    with pytest.raises(ValueError, match="at least"):
        study(prices)


def test_a_study_is_a_plain_value_that_a_worker_can_send():
    result = study(PRICES)
    assert pickle.loads(pickle.dumps(result)) == result
    assert b"numpy" not in pickle.dumps(result)


class TestBalancedPrice:
    def after(self, old, **stats):
        unit = replace(old, **stats)
        prices = {unit if each is old else each: price for each, price in PRICES.items()}
        return balanced_price(unit, prices, PRICES, 100_000)

    def test_a_type_that_is_not_changed_keeps_its_price(self):
        assert [self.after(unit) for unit in (ARCHER, AXE)] == [9, 12]

    def test_a_stronger_type_is_dearer_and_a_weaker_cheaper(self):
        assert self.after(AXE, max_damage=9) > 12 > self.after(AXE, max_damage=4)

    def test_a_new_type_costs_what_its_twin_does(self):
        twin = replace(AXE, key="twin")
        assert balanced_price(twin, {AXE: 12, twin: 500}, {AXE: 12}, 100_000) == 12

    def test_a_type_that_was_out_of_balance_is_not_kept_so(self):
        twin = replace(AXE, key="twin")
        prices = {AXE: 12, twin: 3}
        assert balanced_price(twin, prices, prices, 100_000) == 12

    def test_there_may_be_none(self):
        giant = Unit("giant", 100, 100, hp=100, armor=100)
        assert balanced_price(giant, {AXE: 12, giant: 1}, {}, 20) is None
        assert balanced_price(AXE, {AXE: 12}, {}, 20) is None
