from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from rules.circles.days import day_at, monday_of, next_midnight
from rules.circles.places import Result, Total, placings, standings, winners
from rules.circles.programmes import (
    Game,
    Pace,
    Pick,
    all_have_played,
    daily_pick,
    deadline,
    evening_pick,
)

BERLIN = ZoneInfo("Europe/Berlin")
OFFERED = [
    Pick.parse(each) for each in ("fronts:", "cards:battle", "cards:donsol", "march:1", "march:2")
]


def test_equal_results_share_the_higher_place():
    results = dict(enumerate(Result(True, score) for score in (7, 9, 9, 3)))

    assert list(placings(results).values()) == [(3, 2), (1, 4), (1, 4), (4, 1)]


def test_any_win_ranks_above_any_loss():
    placed = placings({"lost": Result(False, 200), "won": Result(True, 150)})

    assert placed == {"won": (1, 2), "lost": (2, 1)}


def test_a_loss_with_no_score_still_beats_giving_up():
    assert placings({"a": Result(False, 0), "b": None}) == {"a": (1, 2), "b": (None, 0)}


def test_rounds_won_part_equal_points():
    totals = {"a": Total(6, 0), "b": Total(6, 2), "c": Total(6, 2), "d": Total(7, 0)}

    assert standings(totals) == [(1, "d"), (2, "b"), (2, "c"), (4, "a")]


@pytest.mark.parametrize(
    ("totals", "expected"),
    [
        ({"a": Total(3, 1), "b": Total(3, 1), "c": Total(3, 0)}, ["a", "b"]),
        ({"a": Total(3, 3)}, []),
        ({"a": Total(0, 0), "b": Total(0, 0)}, []),
    ],
)
def test_a_winner_needs_a_point_and_a_rival(totals, expected):
    assert winners(totals) == expected


@pytest.mark.parametrize(
    "zone", ["Europe/Berlin", "America/Santiago", "America/Havana", "Australia/Lord_Howe"]
)
def test_a_year_has_every_day_once_whatever_the_clocks_do(zone):
    zone, midnights = ZoneInfo(zone), [datetime(2026, 1, 1, 12, tzinfo=UTC)]
    for _ in range(365):
        midnights.append(next_midnight(midnights[-1], zone))

    for before, after in pairwise(midnights):
        assert day_at(after, zone) == day_at(before, zone) + timedelta(days=1)
        assert day_at(after - timedelta(seconds=1), zone) == day_at(before, zone)
    assert len({after - before for before, after in pairwise(midnights[1:])}) == 3


def test_a_week_turns_on_the_zones_own_monday():
    midnight = datetime(2031, 3, 30, 22, tzinfo=UTC)

    assert monday_of(midnight - timedelta(seconds=1), BERLIN) == date(2031, 3, 24)
    assert monday_of(midnight, BERLIN) == date(2031, 3, 31)


def test_how_long_a_round_lasts():
    now = datetime(2031, 3, 29, 23, tzinfo=UTC)

    hours = {pace: (deadline(pace, now, BERLIN) - now) / timedelta(hours=1) for pace in Pace}

    assert hours == {"evening": 0.5, "daily": 23, "by_hand": 24, "challenge": 168}


def test_an_evening_has_one_round_of_each_game():
    picks = [str(evening_pick(played, OFFERED)) for played in range(3)]

    assert picks == ["cards:battle", "march:1", "fronts:"]


def test_programmes_do_without_a_game_that_is_switched_off():
    offered = [pick for pick in OFFERED if pick.game is not Game.MARCH]

    assert [evening_pick(n, offered).game for n in range(3)] == ["cards", "fronts", "cards"]


def test_any_three_days_have_all_three_games():
    assert {daily_pick(date(2031, 3, day), OFFERED).game for day in (5, 6, 7)} == set(Game)


@pytest.mark.parametrize(
    ("awaited", "finished", "expected"),
    [({1, 2}, {1, 2}, True), ({1, 2}, {1}, False), ({1}, {1}, False), ({1}, {1, 2}, True)],
)
def test_all_have_played(awaited, finished, expected):
    assert all_have_played(awaited, finished) is expected
