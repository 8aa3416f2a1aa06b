from dataclasses import replace
from random import Random

import pytest

from rules.cards import BATTLE, Game, Status, difficulty
from rules.cards.difficulty import Difficulty, graded_deal, plausible_win_rate
from rules.cards.search.plausible import PlausiblePlayer
from rules.cards.solver import solve
from tests.rules.searching import deal, every_rule_set, stopped_clock, ticks


@every_rule_set
def test_graded_deals_can_be_won_and_fresh_games_confirm_their_order(rules):
    rates = []
    for level in Difficulty:
        deck = graded_deal(rules, level, Random(1), 1, clock=stopped_clock)
        assert sorted(deck) == sorted(rules.values)
        game = Game.start(rules, deck)
        line = solve(game, 1, stop_at_win=True, clock=stopped_clock).moves
        assert game.play_all(line).status is Status.WON
        rates.append(plausible_win_rate(game, 40, Random(2)))
    easy, normal, hard = rates
    assert easy > normal > hard


def test_a_deal_that_nobody_wins_is_hard_only_with_a_proof_that_it_can_be_won(monkeypatch):
    monkeypatch.setattr(difficulty, "finds_win", lambda game, budget: False)
    assert graded_deal(BATTLE, Difficulty.HARD, Random(1), 12, clock=ticks()) is None


def test_a_seed_gives_one_deal():
    assert len({graded_deal(BATTLE, Difficulty.NORMAL, Random(4), 60) for _ in range(2)}) == 1


@every_rule_set
def test_plausible_play_does_not_look_at_the_order_of_the_deck(rules):
    game, player = deal(rules, 3), PlausiblePlayer(rules, doubt=3)
    upside_down = replace(game, deck=game.deck[::-1])
    own, other = (player.choices(player.model.face_up(each))[1] for each in (game, upside_down))
    assert len(own) > 1
    assert own == pytest.approx(other)
