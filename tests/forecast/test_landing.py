"""The counting shortcuts, against distributions known exactly."""

from math import comb, sqrt

import numpy as np
import pytest

from battles.forecast import headcounts
from battles.forecast.blows import BlowTables
from battles.forecast.draws import pick_distinct, pick_in_ranges
from battles.forecast.headcounts import Headcounts
from battles.forecast.warriors import Warriors
from rules.war import Unit

RUNS = 2000


def scattered(heads, blows, striker, runs=RUNS):
    tables = BlowTables.among((striker, Unit("target", 0, 0, hp=len(heads) - 1)))
    ones, rng = np.ones(runs, dtype=np.int64), np.random.default_rng(0)
    troops = Headcounts(sum(heads) * ones[:, None], np.array([len(heads) - 1]), tables, rng)
    troops._heads[:] = heads
    troops.take_scattered(np.arange(runs), rng.binomial(blows * ones, tables.harm[1]), ones)
    return troops._heads


def assert_means(samples, expected):
    error = samples.std(axis=0) / sqrt(len(samples))
    assert (abs(samples.mean(axis=0) - expected) <= 4.5 * error + 2 / len(samples)).all()


@pytest.fixture(params=["dice", "showers", "showers that often overshoot"])
def any_method(request, monkeypatch):
    limit = 10**6 if request.param == "dice" else 10
    monkeypatch.setattr(headcounts, "dice_limit", lambda most_hp: limit)
    if request.param.endswith("overshoot"):
        monkeypatch.setattr(headcounts, "SHORTFALL", 0)


@pytest.mark.usefixtures("any_method")
class TestScatteredBlows:
    def test_exactly_the_blows_dealt_land(self):
        after = scattered([0] * 20 + [100], 150, Unit("pin", 1, 1, hp=1), runs=200)
        assert set(after @ np.arange(21)) == {100 * 20 - 150}

    def test_the_number_left_unhurt_has_the_mean_and_variance_of_independent_picks(self):
        targets, blows = 80, 100
        unhurt = scattered([0, targets], blows, Unit("pin", 1, 1, hp=1))[:, 1]
        mean = targets * (1 - 1 / targets) ** blows
        pairs = targets * (targets - 1) * (1 - 2 / targets) ** blows
        assert_means(unhurt, mean)
        assert unhurt.var() == pytest.approx(pairs + mean - mean**2, rel=0.12)

    @pytest.mark.parametrize(
        ("heads", "blows", "striker"),
        [
            ([0, 9, 0, 30, 5, 0, 16], 90, Unit("axe", 0, 3, hp=1)),
            ([0, 9, 0, 30], 40, Unit("overkill", 2, 9, hp=1)),
            ([0] * 14 + [2, 0, 3], 150, Unit("heavy rain", 0, 1, hp=1)),
        ],
    )
    def test_each_warrior_takes_the_sum_of_the_blows_that_pick_them(self, heads, blows, striker):
        one_blow = np.bincount(striker.rolls) / len(striker.rolls) / sum(heads)
        one_blow[0] += 1 - 1 / sum(heads)
        damage = np.polynomial.polynomial.polypow(one_blow, blows, maxpower=blows)
        expected = [heads[hp:] @ damage[: len(heads) - hp] for hp in range(1, len(heads))]
        assert_means(scattered(heads, blows, striker)[:, 1:], expected)


def test_a_million_blows_on_one_warrior_kill_just_that_one():
    assert not scattered([0] * 100 + [1], 10**6, Unit("pin", 1, 1, hp=1), runs=5).any()


def test_distinct_picks_follow_the_multivariate_hypergeometric():
    counts, picks, runs = (3, 0, 1, 4, 2), 4, 20_000
    picked = pick_distinct(
        np.tile(counts, (runs, 1)), np.full(runs, picks), np.random.default_rng(0)
    )
    outcomes, seen = np.unique(picked, axis=0, return_counts=True)
    exact = [np.prod(list(map(comb, counts, each))) / comb(sum(counts), picks) for each in outcomes]
    assert sum(exact) == pytest.approx(1)
    assert seen / runs == pytest.approx(exact, abs=0.01)


@pytest.mark.parametrize("form", [Warriors, Headcounts])
def test_a_second_paired_strike_does_not_prefer_those_whom_the_first_wounded(form):
    tables = BlowTables.among((Unit("pin", 1, 1, hp=2),))
    ones = np.ones(RUNS, dtype=np.int64)
    troops = form(10 * ones[:, None], np.array([2]), tables, np.random.default_rng(0))
    for _ in range(2):
        troops.take_paired(np.arange(RUNS)[::-1], 4 * ones, 0 * ones)
    # Each of the second 4 blows finds one of the 4 wounded among 10.
    assert_means(troops.alive, 10 - 4 * 4 / 10)
    assert set(troops.hp) == {12}


def test_a_thousand_great_blows_on_one_warrior_do_not_overflow():
    giant = Unit("giant", 100, 100, hp=100)
    tables, rng = BlowTables.among((giant,)), np.random.default_rng(0)
    for blows in (3, 400, 1000):
        troops = Warriors(np.array([[1], [blows]]), np.array([100]), tables, rng)
        troops.take_scattered(np.array([0]), np.array([blows]), np.array([0]))
        assert troops.hp.tolist() == [0, 100 * blows]


@pytest.mark.parametrize("length", [1, 5, 1000, 1001, 1_000_000])
def test_picks_fill_their_range_evenly(length):
    picks = pick_in_ranges(*np.array([[7], [length], [100_000]]), np.random.default_rng(0))
    assert 7 <= picks.min() <= 7 + length // 1000
    assert 7 + length > picks.max() >= 6 + length * 0.999
    assert_means(picks, 7 + (length - 1) / 2)
