"""Every feat of war can be earned in a real battle between the game's own units."""

from random import Random

import pytest

from rules.feats import Feat
from rules.feats.war import of_battle
from rules.war import BattleRules, fight
from tests.rules.units import UNITS, army

PRICES = dict(zip(UNITS.values(), (9, 12, 17, 15, 18), strict=True))


def earned(rules, attacker, defender, seed=0):
    return of_battle(fight(BattleRules(rules), attacker, defender, Random(seed)), PRICES)


@pytest.mark.parametrize(
    ("rules", "attacker", "defender", "feats"),
    [
        ("armored", army(spear=20), army(cavalry=20), {Feat.RIGHT_TOOL}),
        ("armored", army(sword=18), army(archer=30), {Feat.RIGHT_TOOL, Feat.OUTNUMBERED}),
        ("armored", army(spear=20), army(cavalry=29), {Feat.RIGHT_TOOL, Feat.GIANT_SLAYER}),
        ("basic", army(archer=200), army(sword=130), set()),
        ("basic", army(sword=40), army(axe=40), {Feat.HELD_THE_GATE}),
        (
            "tactical",
            army(archer=27),
            army(sword=16),
            {Feat.HELD_THE_GATE, Feat.BLOODLESS, Feat.RIGHT_TOOL, Feat.OUTNUMBERED},
        ),
    ],
)
def test_a_win_over_an_equal_or_dearer_army_earns_just_its_feats(rules, attacker, defender, feats):
    assert earned(rules, attacker, defender) == feats


@pytest.mark.parametrize(
    ("feat", "attacker", "defender"),
    [
        (Feat.BLACK_SKY, army(archer=18, cavalry=1), army(archer=20)),
        (Feat.TURNED_TIDE, army(axe=10, spear=10), army(axe=30)),
    ],
)
def test_a_volley_can_rout_and_a_battle_can_turn(feat, attacker, defender):
    outcomes = {feat in earned("tactical", attacker, defender, seed) for seed in range(60)}
    assert outcomes == {True, False}


def test_a_draw_earns_nothing():
    battles = [fight(BattleRules.BASIC, army(axe=20), army(axe=20), Random(n)) for n in range(99)]

    assert of_battle(next(each for each in battles if each.winner is None), PRICES) == set()


def test_a_speciality_counts_for_nothing_in_a_basic_battle():
    assert earned("basic", army(cavalry=22), army(spear=23), seed=2) == {Feat.HELD_THE_GATE}


@pytest.mark.parametrize(("swords", "archers"), [(17, 25), (10, 19)], ids=["weaker", "few"])
def test_a_weaker_or_a_small_enemy_earns_nothing(swords, archers):
    assert earned("armored", army(sword=swords), army(archer=archers)) == set()
