"""Viewing, comparing, merging, splitting and ordering armies."""

import pytest

from rules.war import MAX_WARRIORS, Army, Totals, errors
from tests.rules.units import ARCHER, AXE, CAVALRY, SPEAR, SWORD, army


def test_an_army_lists_its_types_in_the_order_of_the_unit_table():
    assert army(cavalry=1, archer=2, spear=3).troops == ((ARCHER, 2), (SPEAR, 3), (CAVALRY, 1))


def test_a_type_whose_count_is_0_is_not_in_the_army():
    assert army(axe=0, sword=2).troops == ((SWORD, 2),)


def test_armies_compare_by_least_mean_and_most_damage_and_hit_points():
    totals = army(axe=10, sword=3).totals
    assert totals == Totals(warriors=13, least_damage=23, most_damage=72, hp=42, strength=156)
    assert totals.mean_damage == 47.5


@pytest.mark.parametrize("count", [-1, 2.5, "3"])
@pytest.mark.parametrize("change", [Army.of, army(axe=9).plus, army(axe=9).split])
def test_a_count_is_a_whole_number_and_not_negative(change, count):
    with pytest.raises(errors.BadCountError) as caught:
        change({AXE: count})
    assert caught.value.unit_key == "axe"


class TestMerge:
    def test_two_or_more_armies_become_one(self):
        merged = army(axe=1, spear=2).merge(army(axe=10), army(archer=5, axe=100))
        assert merged.counts == {ARCHER: 5, AXE: 111, SPEAR: 2}

    def test_the_result_may_reach_a_million_but_not_pass_it(self):
        assert army(axe=MAX_WARRIORS - 1).merge(army(spear=1)).size == 1_000_000
        with pytest.raises(errors.ArmyTooLargeError) as caught:
            army(axe=MAX_WARRIORS).merge(army(spear=1))
        assert caught.value.size == 1_000_001


class TestSplit:
    def test_any_number_of_each_type_leave_to_form_a_new_army(self):
        staying, new = army(archer=4, axe=5, sword=6).split({ARCHER: 4, AXE: 2, SWORD: 0})
        assert (staying.counts, new.counts) == ({AXE: 3, SWORD: 6}, {ARCHER: 4, AXE: 2})

    def test_the_new_army_needs_a_warrior(self):
        with pytest.raises(errors.NobodyLeavesError):
            army(axe=5).split({AXE: 0})

    def test_the_old_army_keeps_a_warrior(self):
        with pytest.raises(errors.NobodyStaysError):
            army(axe=5).split({AXE: 5})

    @pytest.mark.parametrize(("unit", "available"), [(AXE, 5), (SPEAR, 0)])
    def test_no_more_can_leave_than_the_army_has(self, unit, available):
        with pytest.raises(errors.NotEnoughWarriorsError) as caught:
            army(axe=5, sword=9).split({unit: available + 1})
        assert (caught.value.unit_key, caught.value.available) == (unit.key, available)


class TestOrder:
    def test_the_commander_orders_the_melee_types(self):
        ordered = army(archer=1, axe=1, sword=1).reordered(["sword", "axe"])
        assert (ordered.ranged, ordered.line) == ((ARCHER,), (SWORD, AXE))

    @pytest.mark.parametrize("order", ["axe", "axe axe", "axe sword spear", "axe sword archer"])
    def test_it_names_each_melee_type_once(self, order):
        with pytest.raises(errors.BadOrderError):
            army(archer=1, axe=1, sword=1).reordered(order.split())

    def test_ruling_a_splits_new_army_inherits_it(self):
        staying, new = army(cavalry=2, axe=2).split({AXE: 1, CAVALRY: 1})
        assert staying.line == new.line == (CAVALRY, AXE)

    def test_ruling_a_merge_keeps_that_of_the_army_merged_into(self):
        assert army(cavalry=1, axe=1).merge(army(axe=9, cavalry=9)).line == (CAVALRY, AXE)

    def test_ruling_types_it_does_not_name_come_last_in_table_order(self):
        assert army(sword=1).merge(army(cavalry=1, axe=1)).line == (SWORD, AXE, CAVALRY)


def test_an_exchange_moves_warriors_both_ways_and_makes_none():
    ours, theirs = army(axe=5, spear=2), army(axe=1, sword=4)

    after = ours.exchange(theirs, {AXE: 4, SPEAR: 2, SWORD: 1})

    assert [each.counts for each in after] == [{AXE: 2, SWORD: 3}, {AXE: 4, SPEAR: 2, SWORD: 1}]
    with pytest.raises(errors.NotEnoughWarriorsError):
        ours.exchange(theirs, {AXE: 7})
