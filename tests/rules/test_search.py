"""The fast model agrees with the engine, and what the search prunes by is sound."""

from dataclasses import replace

from rules.cards import DONSOL, SKIP, Status
from rules.cards.search.dead_ends import dies_in_the_deck
from rules.cards.search.estimates import ceiling
from rules.cards.search.frontier import Frontier, actions_of
from rules.cards.search.model import SKIPPING, Model, action_for, final_score, move_for
from sandbox.exhaustive_cards import best_score
from tests.rules.searching import deal, every_rule_set, position, random_play


def same_as_plain_move(game, move):
    return move.bare and game.effect(move) == game.effect(move._replace(bare=False))


@every_rule_set
def test_the_model_has_the_engines_moves_positions_and_scores(rules):
    model, endings = Model(rules), set()
    games = [deal(rules, seed, size=1 + seed % 30) for seed in range(60)]
    for seed, game in enumerate([*games, position("2H 3H 4H 5H 6H", rules=rules)]):
        for step in random_play(game, seed).steps:
            game, before = step.before, model.face_up(step.before)
            options = dict(model.successors(before))
            distinct = {move for move in game.legal_moves() if not same_as_plain_move(game, move)}
            assert {move_for(action, game.table) for action in options} == distinct
            for move in distinct:
                action, after = action_for(move, game.table), game.play(move)
                if after.score is None:
                    assert options[action] == model.face_up(after)
                else:
                    score = final_score(before, action, options[action], rules.max_health)
                    assert score == after.score.total
                    endings.add((after.status, after.score.bonus > 0))
    assert endings == {(Status.DEAD, False), (Status.WON, False), (Status.WON, True)}


def test_without_idle_skips_a_card_is_taken_between_two_skips():
    model = Model(DONSOL, idle_skips=False)
    game = position("2C 3C 4C 5C 2H 3H 2D 3D 6C", "skip", DONSOL)
    assert SKIP in game.legal_moves()
    assert SKIPPING not in dict(model.successors(model.face_up(game)))
    assert SKIPPING in dict(model.successors(model.face_up(game.play(game.legal_moves()[0]))))


@every_rule_set
def test_no_line_beats_the_ceiling(rules):
    for seed in range(15):
        for step in random_play(deal(rules, seed, size=6), seed).steps:
            bound = ceiling(Model(rules).face_up(step.before), rules.max_health)
            assert bound >= best_score(step.before)


def test_a_frontier_keeps_only_what_nothing_beats_on_every_count():
    layout = (b"\x05", 1, 1, False)
    healthy, armed = (layout, 9, 0, 0, False), (layout, 5, 7, 6, True)
    frontier = Frontier()
    assert frontier.add((layout, 8, 0, 0, False), None)
    assert frontier.add(armed, None)
    assert frontier.add(healthy, None)
    assert not frontier.add((layout, 5, 7, 5, True), None)
    assert not frontier.add(healthy, None)
    assert {kept for kept, _ in frontier} == {healthy, armed}


def test_a_trail_reads_back_in_playing_order():
    assert actions_of((3, (2, (1, None)))) == [1, 2, 3]


@every_rule_set
def test_a_deal_that_dies_in_the_deck_has_no_win(rules):
    model, proofs = Model(rules), 0
    for seed in range(40):
        game = replace(deal(rules, seed, size=9 + seed % 3), health=1 + seed % 5)
        if dies_in_the_deck(model, model.face_up(game), lambda: False):
            proofs += 1
            assert best_score(game) <= 0
            assert not dies_in_the_deck(model, model.face_up(game), lambda: True)
    assert 0 < proofs < 40
