"""Puzzles, checked against the engine itself by trying every line."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from rules.cards import BATTLE, DONSOL, SCOUNDREL, SKIP, Status, parse_moves, write
from rules.cards.errors import IllegalMoveError, MalformedError
from rules.cards.history import History
from rules.cards.puzzles import grading
from rules.cards.puzzles.attempt import Attempt
from rules.cards.puzzles.codes import code_of, read_code
from rules.cards.puzzles.finding import mixed_puzzles, new_puzzle, turning_point
from rules.cards.puzzles.proof import MOST_CARDS, Prover
from rules.cards.search.plausible import PlausiblePlayer
from sandbox.exhaustive_cards import best_score
from tests.rules.searching import deal, every_rule_set, position, random_play


def winners(game):
    return [move for move in game.legal_moves() if best_score(game.play(move)) > 0]


def only_move(game):
    return Prover(game.rules).only_move(game)


@pytest.mark.parametrize(
    ("rules", "grades"),
    [(BATTLE, grading.GRADES), (SCOUNDREL, grading.GRADES), (DONSOL, (1, 3))],
    ids=["battle", "scoundrel", "donsol"],
)
def test_each_puzzle_ends_a_real_game_and_has_exactly_one_winning_move(rules, grades):
    puzzles = list(islice(mixed_puzzles(rules, grades, Random(1)), len(grades)))
    assert sorted(puzzle.grade for puzzle in puzzles) == list(grades)
    for puzzle in puzzles:
        assert sorted(puzzle.deck) == sorted(rules.values)
        game = puzzle.position
        won = {str(move).replace("S", "C") for move in winners(game)}
        assert won == {str(puzzle.solution[0]).replace("S", "C")}
        assert game.play_all(puzzle.solution).status is Status.WON


def test_a_grade_comes_again_once_all_have_come():
    assert [each.grade for each in islice(mixed_puzzles(BATTLE, [1], Random(7)), 2)] == [1, 1]


def test_a_seed_gives_one_puzzle():
    assert new_puzzle(BATTLE, [1], Random(7)) == new_puzzle(BATTLE, [1], Random(7))


@every_rule_set
def test_the_prover_agrees_with_the_engine_at_any_health_and_in_any_order(rules):
    prover, counts = Prover(rules), set()
    for seed in range(12):
        for health in (9, 2, 16, 5):
            game = replace(deal(rules, seed, size=6), health=health)
            assert prover.winning_moves(game) == winners(game)
            counts.add(min(len(prover.winning_moves(game)), 2))
    assert counts >= {0, 2}


def test_donsol_may_skip_again_on_the_way_to_a_win_but_endless_skips_are_not_one():
    game = position("2H 3H 4H 5H 6H 7H 8H 9H 10H", "skip", DONSOL)
    assert SKIP in Prover(DONSOL).winning_moves(game)
    assert not Prover(DONSOL).can_win(position("2H 3H 4H 5H X1", rules=DONSOL))


@pytest.mark.parametrize(
    ("rules", "deck", "past", "health", "answer"),
    [
        (BATTLE, "9D 8C 5C", "9D", 1, "8C"),
        (BATTLE, "9D 8C 8S 9H", "9D", 1, None),
        (BATTLE, "9H 8C 8S 10H", "", 1, None),
        (SCOUNDREL, "9D 8C 8S 5C", "9D", 1, "8C"),
        (DONSOL, "JH QH 9C", "", 1, None),
        (BATTLE, "5H", "", 1, None),
        (BATTLE, "9C 8C", "", 1, None),
    ],
    ids=["one", "two", "two hearts", "twins", "alike but for rank", "no choice", "lost"],
)
def test_only_twins_in_suit_count_as_one_move(rules, deck, past, health, answer):
    found = only_move(position(deck, past, rules, health=health))
    assert (found and str(found)) == answer


def test_an_early_position_is_no_puzzle():
    assert only_move(replace(deal(BATTLE, 0, size=MOST_CARDS + 1), health=1)) is None


def test_the_grade_follows_the_share_of_games_that_plausible_play_wins():
    game = read_code("battle-9-0sh-2D-8D9HJC8S-8CX2")
    player, rng = PlausiblePlayer(BATTLE, grading.DOUBT), Random(0)
    won = sum(player.wins(player.model.face_up(game), rng) for _ in range(3000)) / 3000
    assert grading.plausible_chance(game, Prover(BATTLE)) == pytest.approx(won, abs=0.03)
    assert 0.12 < won < 0.35
    assert grading.grade_of(game, Prover(BATTLE)) == 2


@pytest.mark.parametrize(
    ("step", "grade", "solved", "after"),
    [
        (0, 1, True, 1),
        (0, 1, False, 0),
        (4, 3, False, 3),
        (4, 2, True, 4),
        (4, 5, False, 4),
        (9, 5, True, 9),
    ],
)
def test_a_first_try_moves_the_player_unless_it_is_no_surprise(step, grade, solved, after):
    assert grading.step_after(step, grade, solved=solved) == after
    assert grading.level_at(after) in grading.levels_within_reach(step)


def test_a_wrong_move_is_shown_losing_and_ends_the_try():
    attempt = Attempt.at(position("9D 8C 5C", "9D", health=6)).play_all(parse_moves("5C"))
    refutation = attempt.refutation()
    assert write(step.move for step in refutation.steps) == "5C 8C"
    assert (refutation.steps[-1].after.health, refutation.health_short) == (-2, 3)
    with pytest.raises(IllegalMoveError):
        attempt.play_all(parse_moves("8C"))
    assert str(attempt.one_move_back().hint()) == "8C"


def test_a_move_that_no_health_could_make_good_is_shown_losing_too():
    attempt = Attempt.at(position("10D 2D AS KS", "10D")).play_all(parse_moves("2D"))
    refutation = attempt.refutation()
    assert (str(refutation.steps[0].move), refutation.health_short) == ("2D", None)
    assert refutation.steps[-1].after.status is Status.DEAD


@pytest.mark.parametrize(
    "code", ["scoundrel-7-0-10DAC-2D4H2HQC-6H8SKCAS4D6D3C", "battle-1-0-8D-X110H7C10D-3DX2QSAS9H"]
)
def test_every_wrong_move_ends_in_a_death_no_deeper_than_the_health_that_is_short(code):
    start = Attempt.at(read_code(code))
    tries = [start.play_all([move]) for move in start.history.game.legal_moves()]
    refutations = [attempt.refutation() for attempt in tries if attempt.is_lost]
    assert len(refutations) == len(tries) - 1
    for refutation in refutations:
        assert -(refutation.health_short or 99) < refutation.steps[-1].after.health <= 0


@pytest.mark.parametrize(
    ("deck", "moves", "table"),
    [
        ("X1 9D 8C 5C", "X1 9D 5C 8C", "8C 5C"),
        ("KS QS AD 10D", "KS QS", None),
        ("X1 X2", "X1 X2", None),
        ("X1 X2 2D 3D 4D 5D 6D 7D 8D 9D 10D 2H 3H 4H 5H 6H", "X1 X2", None),
        ("X1 9D 8C 5C", "X1 9D 8C 5C", None),
    ],
    ids=["one way", "two ways", "no way", "too many cards", "won"],
)
def test_a_lost_game_offers_its_turning_point_if_that_is_a_puzzle(deck, moves, table):
    found = turning_point(History(position(deck)).play_all(parse_moves(moves)))
    assert (found and write(found.table)) == table


@every_rule_set
def test_a_code_holds_all_that_matters_of_a_position(rules):
    for seed in range(8):
        for step in random_play(deal(rules, seed, size=4 + seed), seed).steps:
            game = step.before
            kept = replace(game, last_taken=None, known_at_bottom=len(game.deck))
            assert read_code(code_of(game)) == read_code(code_of(game).swapcase()) == kept


@pytest.mark.parametrize(
    "code",
    [
        "",
        "poker-9-0--8C-",
        "battle-0-0--8C-",
        "battle-21-0--8C-",
        "battle-9-3--8C-",
        "battle-9-0--8C8C-",
        "battle-9-0--KH-",
        "battle-9-0-5C-8C-",
        "battle-9-0-5D6D-8C-",
        "battle-9-0--8C-9C",
        "battle-9-1--2C3C4C5C-",
    ],
)
def test_a_position_that_no_game_reaches_has_no_code(code):
    with pytest.raises(MalformedError):
        read_code(code)
