"""Suggesting a melee order."""

import pickle
from itertools import permutations
from statistics import fmean
from unittest.mock import patch

import pytest

from battles.forecast import forecast, order
from battles.forecast.engine import runs_a_second
from battles.forecast.order import suggest_order
from rules.war import MAX_WARRIORS, Army, BattleRules, Speciality, Unit
from tests.forecast.units import GIANTS
from tests.rules.units import army

TACTICAL = BattleRules.TACTICAL


def test_it_finds_the_order_that_wins_most_and_measures_its_gain():
    attacker, defender = army(axe=9, sword=9, spear=9), army(cavalry=9, sword=9, axe=9)
    wins = {
        each: forecast(TACTICAL, attacker.reordered(each), defender, 4000, seed=1).attacker.wins
        for each in permutations(attacker.order)
    }
    found = suggest_order(attacker, defender)
    assert found.matters
    assert wins[found.order] == pytest.approx(max(wins.values()), abs=0.02)
    assert found.best_wins == pytest.approx(wins[found.order], abs=0.03)
    assert found.current_wins == pytest.approx(wins[attacker.order], abs=0.03)


def test_where_every_order_wins_it_saves_warriors():
    found = suggest_order(army(axe=30, sword=30, cavalry=30), army(axe=30))
    assert found.current_wins == found.best_wins == 1
    assert found.matters
    assert found.best_losses < found.current_losses - 10


def test_a_trivial_saving_does_not_matter():
    found = suggest_order(army(axe=30, sword=30, archer=10, cavalry=5000), army(axe=30))
    assert found.best_losses < found.current_losses
    assert not found.matters


@pytest.mark.parametrize("attacker", [army(archer=9), army(archer=4, axe=5)])
def test_with_no_choice_it_keeps_the_current_order(attacker):
    found = suggest_order(attacker, army(spear=7))
    assert found.order == tuple(unit.key for unit in attacker.line)
    assert (found.best_wins, found.matters) == (found.current_wins, False)


def test_among_equal_orders_the_luckiest_shows_no_gain(monkeypatch):
    # The fewer the runs in the search, the more its winner owes to luck.
    monkeypatch.setattr(order, "_SEARCH_BUDGET", 0.05)
    clones = Army.of({Unit(key, 1, 4, hp=3): 5 for key in "abc"})
    found = [suggest_order(clones, clones, seed) for seed in range(6)]
    assert any(each.order != ("a", "b", "c") for each in found)
    assert fmean(each.best_wins - each.current_wins for each in found) == pytest.approx(0, abs=0.01)
    assert not any(each.matters for each in found)


def test_among_millions_of_orders_it_sends_each_type_against_its_prey():
    prey = [Unit(f"prey{n}", 1, 4, hp=5, armor=2, position=n) for n in range(10)]
    hunters = [
        Unit(f"hunter{n}", 1, 3, 4, 1, specialities=(Speciality(f"prey{n}", 200),))
        for n in range(10)
    ]
    keys = tuple(unit.key for unit in hunters)
    attacker = Army.of(dict.fromkeys(hunters, 5), order=keys[3:] + keys[:3])
    found = suggest_order(attacker, Army.of(dict.fromkeys(prey, 5)))
    assert (found.order, found.matters) == (keys, True)


@pytest.mark.parametrize(
    "each_side",
    [
        army(archer=200_000, axe=200_000, spear=200_000, sword=200_000, cavalry=200_000),
        Army.of(dict.fromkeys(GIANTS, 5)),
        pytest.param(Army.of(dict.fromkeys(GIANTS, MAX_WARRIORS // 20)), marks=pytest.mark.full),
    ],
    ids=["a million", "20 types", "a million of 20 types"],
)
def test_it_fights_no_more_battles_than_fit_in_half_a_second(each_side):
    with patch.object(order, "fight_rows", wraps=order.fight_rows) as fights:
        suggest_order(each_side, each_side)
    runs = sum(len(call.args[0]) for call in fights.mock_calls)
    assert 0 < runs <= max(2, runs_a_second(each_side, each_side) / 2)


def test_a_suggestion_is_a_plain_value_that_follows_its_seed(monkeypatch):
    monkeypatch.setattr(order, "_SEARCH_BUDGET", 0.02)
    monkeypatch.setattr(order, "_CHECK_BUDGET", 0.02)
    armies = army(axe=5, spear=5), army(cavalry=4, sword=4)
    found = suggest_order(*armies, seed=3)
    assert pickle.loads(pickle.dumps(found)) == suggest_order(*armies, seed=3)
    assert b"numpy" not in pickle.dumps(found)
