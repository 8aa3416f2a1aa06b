"""The counting shortcuts, against distributions known exactly."""

from math import comb, sqrt

import numpy as np
import pytest

from battles.forecast import ranks
from battles.forecast.blows import BlowTables
from battles.forecast.draws import pick_distinct
from rules.war import Unit

RUNS = 2000


def scattered(rank, blows, striker, runs=RUNS):
    tables = BlowTables.between([striker], [Unit("target", 0, 0, hp=len(rank) - 1)])
    ones = np.ones(runs, dtype=np.int64)
    troops = ranks.Ranks(sum(rank) * ones, (len(rank) - 1) * ones, tables, np.random.default_rng(0))
    troops._ranks[:] = rank
    troops.take_scattered(np.arange(runs), blows * ones, 0 * ones)
    return troops._ranks


def assert_means(samples, expected):
    error = samples.std(axis=0) / sqrt(len(samples))
    assert (abs(samples.mean(axis=0) - expected) <= 4.5 * error + 2 / len(samples)).all()


@pytest.fixture(params=["dice", "showers", "showers that often overshoot"])
def any_method(request, monkeypatch):
    limit = 10**6 if request.param == "dice" else 10
    monkeypatch.setattr(ranks, "dice_limit", lambda most_hp: limit)
    if request.param.endswith("overshoot"):
        monkeypatch.setattr(ranks, "SHORTFALL", 0)


@pytest.mark.usefixtures("any_method")
class TestScatteredBlows:
    def test_exactly_the_blows_dealt_land(self):
        after = scattered([0] * 20 + [100], 150, Unit("pin", 1, 1, hp=1), runs=200)
        assert set(after @ np.arange(21)) == {100 * 20 - 150}

    def test_the_number_left_unhurt_has_the_mean_and_variance_of_independent_picks(self):
        warriors, blows = 80, 100
        unhurt = scattered([0, warriors], blows, Unit("pin", 1, 1, hp=1))[:, 1]
        mean = warriors * (1 - 1 / warriors) ** blows
        pairs = warriors * (warriors - 1) * (1 - 2 / warriors) ** blows
        assert_means(unhurt, mean)
        assert unhurt.var() == pytest.approx(pairs + mean - mean**2, rel=0.12)

    @pytest.mark.parametrize(
        ("rank", "blows", "striker"),
        [
            ([0, 9, 0, 30, 5, 0, 16], 90, Unit("axe", 0, 3, hp=1)),
            ([0, 9, 0, 30], 40, Unit("overkill", 2, 9, hp=1)),
            ([0] * 14 + [2, 0, 3], 150, Unit("heavy rain", 0, 1, hp=1)),
        ],
    )
    def test_each_warrior_takes_the_sum_of_the_blows_that_pick_them(self, rank, blows, striker):
        one_blow = np.bincount(striker.rolls) / len(striker.rolls) / sum(rank)
        one_blow[0] += 1 - 1 / sum(rank)
        damage = np.polynomial.polynomial.polypow(one_blow, blows, maxpower=blows)
        expected = [rank[hp:] @ damage[: len(rank) - hp] for hp in range(1, len(rank))]
        assert_means(scattered(rank, blows, striker)[:, 1:], expected)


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
