"""The facts behind a review's sentences, and its chart."""

import pytest

from rules.cards import BATTLE, SCOUNDREL, parse_move, parse_moves, write
from rules.cards.effects import Event
from rules.cards.history import History
from rules.cards.review.contrast import Lesson, contrast
from rules.cards.review.judgement import chance_curve, judge_moves
from tests.rules.searching import deal, every_rule_set, position, random_play


def contrasted(deck, moves, index, better, rules=BATTLE):
    history = History(position(deck, rules=rules)).play_all(parse_moves(moves))
    return contrast(history, index, parse_move(better))


def test_a_monster_fought_bare_handed_is_priced_both_ways():
    found = contrasted("9C 7D 2S", "9C 7D 2S", 0, "7D")
    played, better = found.same_card
    assert (found.lesson, str(played.move)) == (Lesson.CHEAPER_FIGHT, "9C")
    assert (played.effect.event, played.effect.health_change) == (Event.BARE_HANDED, -9)
    assert (better.effect.event, better.effect.health_change) == (Event.STRUCK, -2)
    assert (found.played.health_change, found.better.health_change) == (-9, -2)


@pytest.mark.parametrize(
    ("rules", "deck", "moves", "index", "better", "lesson"),
    [
        (BATTLE, "X1 X2 AS AC AD 10H", "X1 X2", 0, "skip", Lesson.SKIP),
        (BATTLE, "AD 9C 8C 5H 2C 3C", "skip", 0, "AD", Lesson.PLAY),
        (BATTLE, "9H 8C", "9H 8C", 0, "8C", Lesson.FULLER_HEALING),
        (BATTLE, "AD 9C 8C 2C KS", "AD 9C 2C", 2, "8C", Lesson.OTHER_CARD_LEFT),
        (SCOUNDREL, "9D 8C 2C KS QS", "9D 8C 2C", 2, "bare:2C", Lesson.BETTER_WEAPON),
        (BATTLE, "2C 3C", "2C 3C", 0, "3C", Lesson.OTHER),
    ],
)
def test_the_plainest_difference_is_named(rules, deck, moves, index, better, lesson):
    assert contrasted(deck, moves, index, better, rules).lesson is lesson


def test_a_turn_runs_to_the_next_deal_and_knows_the_card_that_it_left():
    found = contrasted("AD 9C 8C 2C KS", "AD 9C 2C 8C", 1, "8C")
    assert write(step.move for step in found.played.steps) == "9C 2C"
    assert str(found.played.left) == "8C"
    assert len(found.better.steps) == 2


def test_a_first_move_explains_itself_and_the_fight_that_it_arms():
    turn = contrasted("7D 9C 2S", "7D 9C 2S", 0, "9C").played

    assert [turn.first_move_explains(step) for step in turn.steps] == [True, True, False]


def test_a_turn_that_was_abandoned_leaves_no_card():
    assert contrasted("AD 9C 8C 2C KS", "2C", 0, "AD").played.left is None


@every_rule_set
def test_the_chart_falls_by_a_mistakes_cost_where_it_is_marked(rules):
    rescued = 0
    for seed in range(6):
        judged = judge_moves(random_play(deal(rules, seed), seed), lambda: False)
        costs = {mistake.index: mistake.cost for mistake in judged.mistakes}
        curve = chance_curve(judged.chances, costs)
        falls = {
            moves - 1: curve[place - 1][1] - chance
            for place, (moves, chance, marked) in enumerate(curve)
            if marked
        }
        assert falls == pytest.approx(costs, abs=0.002)
        rescued += len(curve) - len(judged.chances)
    assert rescued
