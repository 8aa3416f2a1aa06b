from dataclasses import replace
from itertools import pairwise

import pytest

from rules.march import LEVELS, Band, Heart, Recruits, Road
from rules.march.banners import company_of
from rules.march.worth import worth
from rules.war import Unit
from rules.war.grounds import Ground
from sandbox.default_units import DEFAULT_UNITS


def bands_of(road):
    return [card for act in road.acts for card in act.deck + act.gate if isinstance(card, Band)]


def test_an_act_is_thirteen_cards_and_a_gate_on_three_grounds():
    for act in Road.lay("a", 1, DEFAULT_UNITS).acts:
        values = [
            sorted(card.value for card in act.deck if isinstance(card, kind))
            for kind in (Band, Recruits, Heart)
        ]
        assert values == [[4, 5, 6, 7, 8, 9, 10, 12], [2, 3, 4], [5, 8]]
        assert [(band.value, band.ground) for band in act.gate] == [(8, each) for each in Ground]


def test_a_seed_fixes_the_road():
    road = Road.lay("a", 4, DEFAULT_UNITS)

    assert road == Road.lay("a", 4, DEFAULT_UNITS[::-1])
    assert road.acts != Road.lay("b", 4, DEFAULT_UNITS).acts


@pytest.mark.parametrize(
    ("level", "banners", "offers"),
    [(1, True, [0, 3, 3]), (2, True, [3, 3, 3]), (2, False, [0] * 3)],
)
def test_banners_on_offer(level, banners, offers):
    acts = Road.lay("a", level, DEFAULT_UNITS, banners=banners).acts

    assert [len(act.banners) for act in acts] == offers
    assert len({banner for act in acts for banner in act.banners}) == sum(offers)


def test_each_level_has_greater_bands_and_no_more_healing():
    for lower, higher in pairwise(LEVELS.values()):
        assert sum(higher.sizes) > sum(lower.sizes)
        assert sum(higher.hearts) <= sum(lower.hearts)


def test_five_are_drawn_from_more_types_and_no_banner_needs_an_absent_one():
    units = [*DEFAULT_UNITS, *(Unit(f"new{n}", 1, 6, hp=4, position=9 + n) for n in range(4))]
    roads = [Road.lay(str(seed), 2, units) for seed in range(12)]

    assert {unit for road in roads for unit in road.units} == set(units)
    for road in roads:
        keys = {unit.key for unit in road.units}
        assert len(keys) == 5
        assert {company_of(each) for act in road.acts for each in act.banners} <= {None, *keys}


def test_a_type_that_the_admin_strengthens_comes_in_smaller_bands():
    mighty = [replace(DEFAULT_UNITS[1], min_damage=8, max_damage=14, hp=9)]
    tables = DEFAULT_UNITS, [*DEFAULT_UNITS[:1], *mighty, *DEFAULT_UNITS[2:]]
    before, after = (
        sum(band.warriors[1] for band in bands_of(Road.lay("a", 5, units))) for units in tables
    )

    assert after < 0.6 * before


@pytest.mark.parametrize(
    ("units", "expected"),
    [
        ([Unit("a", 0, 0, hp=1)], 1),
        ([Unit("a", 9, 9, hp=1, armor=9), Unit("b", 1, 1, hp=1)], 3),
    ],
)
def test_the_harmless_and_the_invulnerable_still_make_bands(units, expected):
    assert worth(units[0], Ground.WALLS, tuple(units)) == expected
    assert all(0 < sum(band.warriors) < 200 for band in bands_of(Road.lay("a", 10, units)))


@pytest.mark.parametrize("seed", "abcdef")
def test_a_gentle_start_deals_two_bands_from_the_same_cards(seed):
    road = Road.lay(seed, 1, DEFAULT_UNITS)
    gentle = road.with_gentle_start()

    assert sum(isinstance(card, Band) for card in gentle.acts[0].deck[:4]) == 2
    assert (set(gentle.acts[0].deck), gentle.acts[1:]) == (set(road.acts[0].deck), road.acts[1:])
