"""Basic and Armored battles, rule by rule."""

from collections import Counter
from random import Random

import pytest

from rules.war import Army, BattleRules, Side, Speciality, Unit, Verdict, fight
from rules.war.errors import EmptyArmyError
from rules.war.outcome import Phase, Standing, Strike
from tests.rules.units import AXE, SPEAR, SWORD, army

# Units that always roll the same make a battle's sums certain.
CLUB = Unit("club", 3, 3, hp=1)
PIKE = Unit("pike", 3, 3, hp=2, armor=1, specialities=(Speciality("club", 100, 100),))

summed = pytest.mark.parametrize("rules", [BattleRules.BASIC, BattleRules.ARMORED])


def strikes(rules, attacker, defender):
    (only_round,) = fight(rules, attacker, defender, Random(0)).rounds
    assert only_round.phase is Phase.SUM
    return only_round.strikes


@pytest.mark.parametrize("rules", BattleRules)
def test_an_army_needs_a_warrior_to_fight(rules):
    for armies in ((army(), army(axe=1)), (army(axe=1), army())):
        with pytest.raises(EmptyArmyError):
            fight(rules, *armies, Random(0))


def test_basic_every_warrior_rolls_once_and_armor_and_specialities_do_not_count():
    assert strikes(BattleRules.BASIC, Army.of({PIKE: 4}), Army.of({CLUB: 5})) == (
        Strike(Side.ATTACKER, "pike", None, blows=4, damage=12),
        Strike(Side.DEFENDER, "club", None, blows=5, damage=15),
    )


def test_each_warrior_rolls_their_own_damage_all_values_equally_likely():
    rng = Random(0)
    battles = (fight(BattleRules.BASIC, army(axe=2), army(axe=1), rng) for _ in range(1000))
    sums = Counter(battle.rounds[0].strikes[0].damage for battle in battles)
    ways = dict(zip(range(4, 13), (1, 2, 3, 4, 5, 4, 3, 2, 1), strict=True))
    assert sums == pytest.approx({total: 1000 * ways[total] / 25 for total in ways}, abs=35)


@summed
@pytest.mark.parametrize("winner", Side)
def test_the_greater_total_damage_wins_and_loses_nobody(rules, winner):
    armies = {winner: Army.of({CLUB: 11}), winner.enemy: Army.of({CLUB: 10})}
    battle = fight(rules, armies[Side.ATTACKER], armies[Side.DEFENDER], Random(0))
    assert (battle.winner, battle.verdict) == (winner, Verdict.DAMAGE)
    assert battle.fate(winner).after == armies[winner]
    assert battle.fate(winner.enemy).losses == {CLUB: 5}
    assert not battle.fate(winner.enemy).fled


@summed
def test_ruling_halving_rounds_each_type_down(rules):
    battle = fight(rules, army(axe=500), army(sword=4, axe=7, spear=1), Random(0))
    assert battle.defender.after.line == (SWORD, AXE)
    assert battle.defender.losses == {SWORD: 2, AXE: 4, SPEAR: 1}


@summed
def test_ruling_an_army_left_with_no_warriors_is_disbanded(rules):
    assert fight(rules, army(axe=1), army(axe=50), Random(0)).attacker.after.troops == ()


@summed
def test_ruling_equal_damage_is_a_draw_with_no_losses(rules):
    battle = fight(rules, Army.of({CLUB: 4}), Army.of({CLUB: 4}), Random(0))
    assert (battle.winner, battle.attacker.losses, battle.defender.losses) == (None, {}, {})


@summed
def test_both_totals_of_hit_points_are_shown(rules):
    (only_round,) = fight(rules, Army.of({PIKE: 9}), Army.of({CLUB: 4}), Random(0)).rounds
    assert (only_round.attacker, only_round.defender) == (Standing(9, 18), Standing(2, 2))


def test_ruling_armored_sums_blows_through_armor_and_specialities_not_capped_by_hp():
    assert strikes(BattleRules.ARMORED, Army.of({PIKE: 4}), Army.of({CLUB: 5})) == (
        Strike(Side.ATTACKER, "pike", "club", blows=4, damage=4 * 6),
        Strike(Side.DEFENDER, "club", "pike", blows=5, damage=5 * 1),
    )


def test_armored_each_enemy_warrior_is_an_equally_likely_target():
    dealt = strikes(BattleRules.ARMORED, army(axe=4000), army(spear=3, sword=1))
    blows = {strike.target: strike.blows for strike in dealt if strike.side is Side.ATTACKER}
    assert blows == pytest.approx({"spear": 3000, "sword": 1000}, abs=100)
