"""Wars by the thousand: the referee against the rules, the lords, hindsight and the tournament."""

from collections import Counter
from functools import cache
from random import Random

import numpy as np
import pytest

from fronts.forecast.hindsight import Change, hindsight
from fronts.forecast.lords import Lord, mix_of
from fronts.forecast.plans import Plans
from fronts.forecast.referee import Referee
from fronts.forecast.tournament import play_tournament
from rules.war import Army, BattleRules, Side, Unit
from rules.war.fronts import Plan, even_split, fight_war, war_winner
from tests.rules.units import UNITS, army

ARMY = army(**dict.fromkeys(UNITS, 12))
NOBODY = army()
BASIC, ARMORED, TACTICAL = BattleRules


def referee(whole=ARMY):
    return Referee(list(whole.counts), np.random.default_rng(0))


@cache
def plans_of(lord):
    mix, rng = mix_of(lord, ARMY, 2), Random(0)
    return [mix.draw(ARMY, rng) for _ in range(100)]


def points(first, second):
    rows = np.random.default_rng(0).integers([[len(first)], [len(second)]], size=(2, 1500))
    results = referee().fight(Plans.of(ARMY, first)[rows[0]], Plans.of(ARMY, second)[rows[1]])
    return (1 + results.mean()) / 2


def test_the_referee_agrees_with_the_rules_on_a_batch_of_unlike_wars():
    whole, rng, runs = army(archer=4, axe=3, spear=3, cavalry=3), Random(0), 200
    plans = Plans.at_random(whole, 12, np.random.default_rng(3))
    firsts, seconds = np.arange(6), np.arange(6, 12)
    value = {Side.ATTACKER: 1, None: 0, Side.DEFENDER: -1}
    wars = [
        [fight_war(*pair, rng) for _ in range(runs)]
        for pair in zip(map(plans.plan, firsts), map(plans.plan, seconds), strict=True)
    ]
    means = np.mean([[value[war_winner(f.winner for f in war)] for war in row] for row in wars], 1)
    fronts = np.mean([[[value[f.winner] for f in war] for war in row] for row in wars], 1)

    judge, first, second = referee(whole), plans[firsts], plans[seconds]
    fought = judge.fight(plans[np.tile(firsts, 1000)], plans[np.tile(seconds, 1000)])
    summed = [judge.summed_edges(front, first, second).diagonal() for front in (0, 1)]
    tactical = judge.tactical_edges(first, second, 300).diagonal()

    assert np.ptp(means) > 0.8
    assert fought.reshape(1000, 6).mean(axis=0) == pytest.approx(means, abs=0.17)
    assert np.column_stack([*summed, tactical]) == pytest.approx(fronts, abs=0.2)


class TestLords:
    @pytest.mark.parametrize("lord", Lord)
    @pytest.mark.parametrize(
        "whole",
        [army(archer=1), army(axe=999_000, sword=1), Army.of({Unit("monk", 0, 0, hp=1): 7})],
        ids=["one archer", "vast and lopsided", "harmless"],
    )
    def test_every_plan_adds_up_to_any_army(self, lord, whole):
        mix = mix_of(lord, whole, 0)
        assert sum(mix.shares) == pytest.approx(1, abs=0.01)
        assert not any(Plan.from_record(whole, each).mismatches(whole) for each in mix.plans)

    def test_the_first_three_have_habits(self):
        assert {each.basic.size for each in plans_of(Lord.EVEN)} == {20}
        assert {each.basic.size for each in plans_of(Lord.RAM)} == {0}
        [always] = set(plans_of(Lord.REEVE))
        assert {count for each in always.armies for _, count in each.troops} == {12}

    def test_the_fox_beats_the_obvious_plan(self):
        assert points(plans_of(Lord.FOX), plans_of(Lord.REEVE)) > 0.7

    def test_even_a_short_study_makes_the_queen_strong_and_hard_to_guess(self):
        queen = plans_of(Lord.QUEEN)
        assert max(Counter(queen).values()) < 20
        assert points(queen, [even_split(ARMY)]) > 0.82
        assert all(points(queen, plans_of(lord)) > 0.42 for lord in Lord)

    def test_a_seed_decides_the_study(self):
        small = army(axe=5, cavalry=4)
        first, again, other = (mix_of(Lord.QUEEN, small, 1, seed) for seed in (1, 1, 2))
        assert first == again != other


class TestHindsight:
    def test_one_warrior_would_have_taken_an_empty_front(self):
        ours, theirs = Plan(NOBODY, army(axe=40), NOBODY), Plan(NOBODY, army(axe=5), army(axe=35))
        seen = hindsight(ours, theirs, [BASIC, TACTICAL])
        assert seen.chances.fronts == [0.5, 1, 0]
        assert seen.change == Change(BASIC, ARMORED, (("axe", 1),))
        assert (seen.chances.war, seen.changed_chances.war) == (0.5, 1)

    def test_another_order_would_have_sent_the_spears_against_the_cavalry(self):
        ours = Plan(army(cavalry=20), army(sword=5), army(sword=15, spear=20))
        theirs = Plan(NOBODY, army(spear=20, sword=5), army(cavalry=20, sword=15))
        seen = hindsight(ours, theirs, [ARMORED, TACTICAL])
        assert seen.change == Change(TACTICAL, order=("spear", "sword"))
        assert seen.changed_chances.war > 0.8 > 0.2 > seen.chances.war

    def test_where_no_one_type_would_do_several_come_together(self):
        book = Plan(army(archer=12, axe=12), army(spear=12, sword=12), army(cavalry=12))
        seen = hindsight(even_split(ARMY), book, [BASIC, ARMORED])
        assert len(seen.change.troops) > 1
        assert seen.changed_chances.war > 0.5 > seen.chances.war

    def test_the_chances_of_the_summed_fronts_are_exact(self):
        # One roll of 2-6 against one of 1-5 wins 15 times in 25 and draws 4 times.
        ours, theirs = (
            Plan(army(axe=1), army(archer=1), NOBODY),
            Plan(army(archer=1), NOBODY, army(axe=1)),
        )
        assert hindsight(ours, theirs, [TACTICAL]).chances.fronts == [0.68, 1, 0]

    def test_a_hopeless_plan_gets_no_advice(self):
        ours, theirs = Plan(army(axe=200), NOBODY, NOBODY), Plan(NOBODY, *[army(axe=100)] * 2)
        assert hindsight(ours, theirs, [ARMORED, TACTICAL]).change is None


class TestTournament:
    whole = army(axe=300)
    #: Each beats the next for certain, and the last beats the first.
    rock, scissors, paper = (
        Plan(*(army(axe=count) for count in counts)).record
        for counts in ((200, 100, 0), (100, 0, 200), (0, 200, 100))
    )

    def test_each_plan_scores_against_every_other(self):
        field = [self.rock, self.scissors, self.scissors, self.paper]
        rock, *_, paper = play_tournament(self.whole, field, seed=0)
        assert (rock.points, paper.points) == (667, 333)
        assert rock.won + rock.drawn + rock.lost == 996

    def test_equal_plans_get_equal_points_whatever_the_dice(self):
        field = [even_split(self.whole).record] * 3
        scores = play_tournament(self.whole, field, seed=0)
        assert scores[0] == scores[1] == scores[2]
        assert scores[0].won + scores[0].drawn + scores[0].lost == 1000
