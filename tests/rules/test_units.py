"""Unit types and single blows."""

from dataclasses import replace

import pytest

from rules.war import Speciality, Unit
from rules.war.blows import blow, blow_table
from rules.war.errors import ImpossibleStatError
from tests.rules.units import ARCHER, AXE, CAVALRY, SPEAR, SWORD


def test_a_roll_is_any_whole_number_in_the_types_range():
    assert blow_table(AXE, ARCHER) == (2, 3, 4, 5, 6)


def test_a_blow_is_the_roll_minus_armor_never_below_0():
    assert blow_table(ARCHER, CAVALRY) == (0, 0, 1, 2, 3)


def test_example_an_axemans_6_against_sword_and_shield_is_3():
    assert blow(AXE, SWORD, 6) == 3


def test_example_a_spearmans_4_against_cavalry_is_6():
    assert blow(SPEAR, CAVALRY, 4) == 6


def test_example_a_cavalrymans_5_against_a_spearman_is_2():
    assert blow(CAVALRY, SPEAR, 5) == 2


def test_ruling_an_arrows_5_against_sword_and_shield_is_1():
    assert blow_table(ARCHER, SWORD) == (0, 0, 0, 0, 1)


def test_a_speciality_counts_against_its_own_type_only():
    assert blow(SPEAR, AXE, 4) == 4 - 1
    assert blow(AXE, SPEAR, 5) == 5 - 2


def test_the_rules_know_no_unit_by_name_and_round_each_bonus_down():
    troll = Unit("troll", 5, 5, hp=9, specialities=(Speciality("golem", damage_bonus=50),))
    golem = Unit("golem", 1, 1, hp=9, armor=3, specialities=(Speciality("troll", armor_bonus=25),))
    assert blow(troll, golem, 5) == 7 - 3


def test_stats_may_reach_their_limits():
    assert blow_table(Unit("peasant", 0, 0, hp=1), ARCHER) == (0,)
    titan = Unit("titan", 100, 100, 100, 100, specialities=(Speciality("titan", 1000, 900),))
    assert blow_table(titan, titan) == (100,)


@pytest.mark.parametrize(
    ("valid", "stat", "value"),
    [
        (AXE, "min_damage", -1),
        (AXE, "min_damage", 101),
        (AXE, "max_damage", AXE.min_damage - 1),
        (AXE, "max_damage", 101),
        (AXE, "hp", 0),
        (AXE, "hp", 101),
        (AXE, "armor", -1),
        (AXE, "armor", 101),
        (Speciality("axe"), "damage_bonus", -1),
        (Speciality("axe"), "damage_bonus", 1001),
        (Speciality("axe"), "armor_bonus", -1),
        (Speciality("axe"), "armor_bonus", 1001),
    ],
)
def test_an_impossible_stat_is_named(valid, stat, value):
    with pytest.raises(ImpossibleStatError) as caught:
        replace(valid, **{stat: value})
    assert caught.value.stat == stat
