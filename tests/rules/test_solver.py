import pickle
from dataclasses import replace
from random import Random

import pytest

from rules.cards import BATTLE, DONSOL, SCOUNDREL, Game, Status, solver
from rules.cards.search import lines
from rules.cards.solver import Solution, solve, winnable_deal
from sandbox.exhaustive_cards import best_score
from tests.rules.searching import deal, every_rule_set, position, random_play, stopped_clock, ticks


def assert_replays(game, solution):
    end = game.play_all(solution.moves)
    assert (end.score.total, end.status is Status.WON) == (solution.score, solution.won)


def assert_exact(game):
    solution = solve(game, 1, clock=stopped_clock)
    assert_replays(game, solution)
    assert solution.score == best_score(game)
    assert solution.optimal
    assert solution.unwinnable != solution.won
    return solution


@every_rule_set
def test_small_decks_are_solved_exactly_from_any_position(rules):
    outcomes = set()
    for seed in range(32):
        steps = random_play(deal(rules, seed, size=1 + seed % 8), seed).steps
        game = steps[seed % 3 % len(steps)].before
        outcomes.add(assert_exact(replace(game, health=1 + seed % game.health)).won)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("rules", "deck", "won"),
    [
        (BATTLE, "9C KS 7D 4H QC 8S 10H 5C 3D 6S JS 2C", True),
        (BATTLE, "X1 KS 3D 4H QC 8S 2H AC X2 6S JS 9C", False),
        (SCOUNDREL, "9C KS 7D AS QC 8S 10H 5C 10C 6S JS 2C", False),
        (DONSOL, "X1 KS 9D AS QC KC 10H AC X2 QS JS 9C", False),
    ],
)
def test_decks_of_twelve_are_solved_exactly(rules, deck, won):
    assert assert_exact(position(deck, rules=rules)).won == won


def test_endless_skips_do_not_trap_the_search():
    assert assert_exact(position("2H 3H 4H 5H 2D 3D 9C", rules=DONSOL)).won


def test_a_death_that_scores_nothing_is_not_a_win():
    solution = assert_exact(position("10C 10S"))
    assert (solution.score, solution.won, solution.unwinnable) == (0, False, True)


@every_rule_set
def test_the_depth_first_search_is_exact_even_when_it_forgets(rules, monkeypatch):
    monkeypatch.setattr(lines, "BEAM_WIDTHS", ())
    monkeypatch.setattr(lines, "DEPTH_FIRST_MEMORY", 25)
    for seed in range(8):
        assert_exact(deal(rules, seed, size=7))


def test_a_finished_game_needs_no_moves():
    assert solve(position("5H", "5H"), 0) == Solution((), 25, True, True, False)
    assert solve(position("X1 X2 2C", "X1 X2"), 0) == Solution((), -12, False, True, True)


@every_rule_set
def test_no_time_still_gives_a_whole_line_and_claims_nothing(rules):
    game = deal(rules, 1)
    solution = solve(game, 0, clock=ticks())
    assert_replays(game, solution)
    assert not solution.optimal
    assert not solution.unwinnable


def test_the_search_stops_at_its_deadline():
    clock = ticks()
    solve(deal(BATTLE, 1), 500, clock=clock)
    assert 500 < clock() < 505


@every_rule_set
def test_time_left_after_a_win_improves_the_score(rules):
    game, clock = deal(rules, 4), ticks()
    first = solve(game, 6000, stop_at_win=True, clock=clock)
    best = solve(game, 6000, clock=ticks())
    assert clock() < 6000
    assert 0 < first.score < best.score
    assert_replays(game, first)
    assert_replays(game, best)


def test_a_whole_deal_can_be_proved_unwinnable():
    monsters_first = sorted(BATTLE.values, key=lambda card: (card.suit in "DH", card.rank))
    solution = solve(Game.start(BATTLE, monsters_first), 1, stop_at_win=True, clock=stopped_clock)
    assert solution.unwinnable


def test_a_solution_survives_pickling():
    solution = solve(deal(BATTLE, 0, size=6), 0)
    assert pickle.loads(pickle.dumps(solution)) == solution


@every_rule_set
def test_a_winnable_deal_is_a_whole_deck_with_a_win(rules):
    deck = winnable_deal(rules, Random(3), 1, clock=stopped_clock)
    assert sorted(deck) == sorted(rules.values)
    game = Game.start(rules, deck)
    solution = solve(game, 1, stop_at_win=True, clock=stopped_clock)
    assert game.play_all(solution.moves).status is Status.WON


def test_a_shuffle_with_no_win_found_is_passed_over(monkeypatch):
    monkeypatch.setattr(solver, "_POSITIONS_PER_SHUFFLE", 0)
    deck = winnable_deal(BATTLE, Random(1), 1, clock=stopped_clock)
    assert deck != BATTLE.shuffled(Random(1))
    assert solve(Game.start(BATTLE, deck), 0, clock=ticks()).won


def test_there_is_no_deal_when_time_runs_out():
    assert winnable_deal(BATTLE, Random(1), 5, clock=ticks()) is None
