"""The war of three fronts, its armies and its tournament."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from itertools import combinations
from random import Random

import pytest

from rules.war import Army, BattleRules, Side, Unit
from rules.war.fronts import Plan, UnevenPlanError, even_split, fight_war, war_winner
from rules.war.tournament import Entrant, Score, everyone_meets, results, rounds
from rules.war.war_armies import (
    ARMIES,
    FIRST_ARMY,
    best_fronts,
    daily_army_number,
    next_army_number,
    numbered_army,
)
from tests.rules.units import ARCHER, AXE, UNITS, army

FIRST, SECOND = Side
BASIC, ARMORED, TACTICAL = BattleRules
NOBODY = army()


def winners(first, second):
    return [front.winner for front in fight_war(first, second, Random(0))]


class TestWar:
    def test_each_front_is_fought_by_its_own_rules(self):
        # Archers outroll as many swords, but can't pierce them or outlast them.
        first = Plan(army(archer=200), army(archer=200), army(sword=400, archer=200))
        second = Plan(army(sword=200), army(sword=200), army(archer=600))
        fronts = fight_war(first, second, Random(0))
        assert [front.winner for front in fronts] == [FIRST, SECOND, FIRST]
        assert [front.battle.rounds[0].phase for front in fronts] == ["sum", "sum", "volley"]

    def test_an_empty_front_is_lost_to_any_warrior_and_two_empty_ones_draw(self):
        first, second = Plan(army(axe=1), NOBODY, army(axe=49)), Plan(NOBODY, NOBODY, army(axe=50))
        assert winners(first, second)[:2] == [FIRST, None]
        assert winners(second, first)[:2] == [SECOND, None]

    @pytest.mark.parametrize(
        ("fronts", "winner"),
        [
            ([FIRST, SECOND, FIRST], FIRST),
            ([None, SECOND, None], SECOND),
            ([FIRST, None, SECOND], None),
            ([None, None, None], None),
        ],
    )
    def test_more_fronts_win(self, fronts, winner):
        assert war_winner(fronts) is winner

    def test_both_plans_must_split_the_same_army(self):
        with pytest.raises(UnevenPlanError) as refusal:
            winners(Plan(army(axe=3), NOBODY, NOBODY), Plan(army(axe=1), army(axe=1), NOBODY))
        assert (refusal.value.placed, refusal.value.available) == (2, 3)


class TestPlan:
    def test_it_names_each_type_that_is_short_over_or_foreign(self):
        plan = Plan(army(axe=2, sword=1), army(axe=2, spear=5), army(archer=1))
        found = plan.mismatches(army(archer=2, axe=3, spear=5))
        assert [each.args for each in found] == [("archer", 1, 2), ("axe", 4, 3), ("sword", 1, 0)]

    def test_its_record_keeps_the_melee_order(self):
        plan = Plan(army(axe=2), NOBODY, army(cavalry=3, archer=1, axe=4))
        assert plan.record["tactical"] == [("archer", 1), ("cavalry", 3), ("axe", 4)]
        assert Plan.from_record(plan.whole, plan.record).record == plan.record

    def test_warriors_move_between_fronts(self):
        moved = Plan(army(axe=5), NOBODY, army(archer=1)).moved(AXE, 2, BASIC, TACTICAL)
        assert [each.counts for each in moved.armies] == [{AXE: 3}, {}, {ARCHER: 1, AXE: 2}]

    def test_the_even_split_deals_the_odd_warriors_round(self):
        whole = army(archer=20, axe=20, spear=20, sword=1)
        plan = even_split(whole)
        assert plan.mismatches(whole) == []
        assert [each.size for each in plan.armies] == [21, 20, 20]
        assert sorted(each.counts[AXE] for each in plan.armies) == [6, 7, 7]


class TestArmies:
    def test_they_vary_and_the_first_is_plain(self):
        armies = [numbered_army(list(UNITS.values()), number) for number in range(ARMIES)]
        assert len(set(armies)) == ARMIES
        assert set(armies[FIRST_ARMY].counts.values()) == {12}

    @pytest.mark.parametrize(("types", "taken"), [(1, 1), (20, 5)])
    def test_they_take_five_types_at_most(self, types, taken):
        units = [replace(AXE, key=f"axe{number}") for number in range(types)]
        assert {len(numbered_army(units, number).troops) for number in range(ARMIES)} == {taken}

    def test_the_next_is_never_the_last(self):
        rng, days = Random(0), [date(2031, 1, 1) + timedelta(days) for days in range(ARMIES - 1)]
        assert {next_army_number(7, rng) for _ in range(999)} == set(range(1, ARMIES)) - {7}
        assert set(map(daily_army_number, days)) == set(range(1, ARMIES))

    def test_a_type_suits_the_front_where_it_stands_out(self):
        best = best_fronts(army(**dict.fromkeys(UNITS, 20)))
        assert list(best.values()) == [BASIC, BASIC, ARMORED, ARMORED, TACTICAL]

    def test_warriors_who_do_no_damage_still_suit_a_front(self):
        monk = Unit("monk", 0, 0, hp=1)
        assert best_fronts(Army.of({monk: 3})) == {monk: BASIC}


class TestTournament:
    @pytest.mark.parametrize("field", [2, 6, 61])
    def test_every_plan_meets_every_other_equally_often(self, field):
        met = Counter(
            frozenset({seat, (seat + step) % field})
            for step in rounds(field)
            for seat in range(field)
        )
        assert set(met) == set(map(frozenset, combinations(range(field), 2)))
        assert len(set(met.values())) == 1
        assert everyone_meets(field)

    def test_a_great_field_is_sampled(self):
        assert everyone_meets(1000)
        assert not everyone_meets(1200)
        assert len(rounds(10_000)) * 10_000 <= 600_000

    def test_a_lords_prize_is_unpaid(self):
        entrants = [Entrant(), Entrant(), Entrant(), Entrant(), Entrant(is_lord=True)]
        scores = [Score(5, 0, 5), Score(9, 0, 1), Score(4, 2, 4), Score(1, 0, 9), Score(7, 1, 2)]
        placed = results(entrants, scores, [300, 200, 100])
        assert [each.points for each in placed] == [500, 900, 500, 100, 750]
        assert [each.place for each in placed] == [3, 1, 4, 5, 2]
        assert [each.prize for each in placed] == [100, 300, 0, 0, 0]

    def test_the_rating_moves_by_how_far_the_points_beat_what_it_promised(self):
        entrants = [Entrant(1400), Entrant(600)]
        strong, weak = results(entrants, [Score(1, 0, 1)] * 2, [])
        assert (strong.rating, strong.rating_change, weak.rating) == (1359, -41, 641)
