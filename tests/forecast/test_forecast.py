"""What a caller of `forecast` and `affordable_runs` can rely on."""

import pickle
import tracemalloc
from dataclasses import astuple
from math import comb

import pytest

from battles.forecast import affordable_runs, forecast, odds_of
from battles.forecast.results import margin_of_error
from rules.war import MAX_WARRIORS, Army, BattleRules, Unit
from rules.war.errors import EmptyArmyError
from tests.forecast.units import GIANTS
from tests.rules.battle_examples import EXAMPLES
from tests.rules.units import UNITS, army

TACTICAL = BattleRules.TACTICAL
every_rule_set = pytest.mark.parametrize("rules", BattleRules)


def five_types(each):
    return army(**dict.fromkeys(UNITS, each))


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    example = EXAMPLES[name]
    odds = forecast(example.rules, example.attacker, example.defender, 20_000, seed=0)
    shares = (odds.attacker.wins, odds.draws, odds.attacker.fled)
    left = tuple(each.count - each.mean for each in odds.attacker.losses + odds.defender.losses)
    assert shares == pytest.approx(example.shares, abs=0.015)
    assert odds.rounds == pytest.approx(example.rounds, abs=0.02)
    assert left == pytest.approx(example.survivors, abs=0.08)


def test_a_seed_decides_the_forecast():
    first, again, other = (
        forecast(TACTICAL, five_types(9), five_types(9), 500, seed) for seed in (-1, -1, 2)
    )
    assert first == again != other


@every_rule_set
def test_a_forecast_is_a_plain_value_that_can_be_cached(rules):
    odds = forecast(rules, army(cavalry=5, archer=3), army(axe=6), 2001, seed=0)
    assert {pickle.loads(pickle.dumps(odds))} == {odds}
    assert b"numpy" not in pickle.dumps(odds)
    assert odds.runs == 2001
    assert odds.attacker.wins + odds.draws + odds.defender.wins == pytest.approx(1)
    listed = [(each.unit.key, each.count) for each in odds.attacker.losses]
    assert listed == [("archer", 3), ("cavalry", 5)]


def test_the_likely_range_runs_from_the_5th_to_the_95th_percentile():
    # The dead are the heads of 20 coins: at most 5 in 2% of battles, at most 6 in 5.8%.
    coin, imp = Unit("coin", 0, 1, hp=1), Unit("imp", 0, 0, hp=1)
    odds = forecast(TACTICAL, Army.of({coin: 20}), Army.of({imp: 20}), 20_000, seed=0)
    assert astuple(odds.defender.losses[0])[2:] == (pytest.approx(10, abs=0.05), 6, 14)
    assert odds.blows == 20_000 * 40


@every_rule_set
def test_armies_that_cannot_hurt_each_other_draw(rules):
    monks = Army.of({Unit("monk", 0, 0, hp=1): 3, Unit("bell", 0, 0, hp=1, ranged=True): 900})
    assert forecast(rules, monks, monks, 10, seed=0).draws == 1


@every_rule_set
def test_an_empty_army_or_no_runs_is_refused(rules):
    with pytest.raises(EmptyArmyError):
        forecast(rules, army(), army(axe=1), 10)
    with pytest.raises(EmptyArmyError):
        affordable_runs(rules, army(axe=1), army())
    with pytest.raises(ValueError, match="at least 1"):
        forecast(rules, army(axe=1), army(axe=1), 0)


class TestMargin:
    def test_it_is_that_of_the_least_certain_share(self):
        odds = forecast(TACTICAL, army(axe=30), army(axe=30), 10_000, seed=0)
        assert odds.margin == pytest.approx(0.0098, abs=0.0001)

    @pytest.mark.parametrize(("runs", "margin"), [(1, 0.79), (10, 0.28), (1000, 0.0038)])
    def test_it_is_not_zero_when_every_run_ends_alike(self, runs, margin):
        odds = forecast(TACTICAL, army(axe=99), army(axe=1), runs, seed=0)
        assert (odds.attacker.wins, odds.margin) == (1, pytest.approx(margin, rel=0.02))

    @pytest.mark.parametrize("runs", [1, 5, 30, 200])
    @pytest.mark.parametrize("truth", [0.01, 0.1, 0.3, 0.5])
    def test_it_covers_the_truth_about_95_times_in_100(self, runs, truth):
        covered = sum(
            comb(runs, wins) * truth**wins * (1 - truth) ** (runs - wins)
            for wins in range(runs + 1)
            if abs(wins / runs - truth) <= margin_of_error(wins / runs, runs)
        )
        assert covered >= 0.9


@pytest.mark.parametrize(
    ("each_side", "runs"),
    [
        (army(axe=2), 300_000),
        (Army.of(dict.fromkeys(GIANTS, 48)), 1000),
        (five_types(MAX_WARRIORS // 5), 400),
        (Army.of(dict.fromkeys(GIANTS, MAX_WARRIORS // 20)), 3),
    ],
    ids=["many runs", "the most types", "a million a side", "a million of the greatest stats"],
)
def test_memory_is_bounded(each_side, runs):
    tracemalloc.start()
    try:
        forecast(TACTICAL, each_side, each_side, runs, seed=0)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 20_000_000


class TestAffordableRuns:
    def test_they_follow_the_budget_from_1_to_10_000(self):
        each_side = five_types(200)
        runs = [
            affordable_runs(TACTICAL, each_side, each_side, budget)
            for budget in (0, 0.01, 0.05, 60)
        ]
        assert 1 == runs[0] < runs[1] < runs[2] < runs[3] == 10_000

    def test_larger_armies_get_fewer(self):
        armies = [five_types(each) for each in (2, 200, 200_000)]
        small, usual, vast = (
            affordable_runs(TACTICAL, each_side, each_side) for each_side in armies
        )
        assert small > usual > vast >= 50

    @pytest.mark.parametrize("size", [1000, 100_000])
    def test_more_types_and_greater_stats_get_fewer(self, size):
        usual, giants = five_types(size // 5), Army.of(dict.fromkeys(GIANTS, size // 20))
        fewer = affordable_runs(TACTICAL, giants, giants)
        assert fewer < affordable_runs(TACTICAL, usual, usual) / 3


class TestOddsOf:
    def test_a_plain_result_takes_few_battles_and_a_close_one_more(self):
        plain, close = (odds_of(TACTICAL, army(axe=count), army(axe=30)) for count in (90, 30))
        assert (plain.attacker.wins, plain.runs) == (1, 250)
        assert close.runs > 1000
        assert plain.margin < close.margin == pytest.approx(0.03, abs=0.002)

    def test_it_is_the_same_each_time_and_keeps_to_the_budget(self):
        battle = TACTICAL, five_types(2000), five_types(2000)
        odds = odds_of(*battle, budget=0.02)
        assert odds == odds_of(*battle, budget=0.02)
        assert odds.runs == affordable_runs(*battle, 0.02)
