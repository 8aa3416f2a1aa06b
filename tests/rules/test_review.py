import pickle
from dataclasses import replace

import pytest

from rules.cards import BATTLE, DONSOL, SKIP, Game, Role, Status, parse_deck, parse_moves
from rules.cards.coach import View, advise, autoplay
from rules.cards.history import History
from rules.cards.review import review
from sandbox.exhaustive_cards import best_score
from tests.rules.searching import deal, every_rule_set, position, random_play, stopped_clock, ticks


def played(deck, moves, rules=BATTLE):
    return History(position(deck, rules=rules)).play_all(parse_moves(moves))


def full_deal(top):
    cards = parse_deck(top)
    return Game.start(BATTLE, [*cards, *(card for card in BATTLE.values if card not in cards)])


@every_rule_set
def test_hindsight_agrees_with_exhaustive_search(rules):
    for seed in range(10):
        history = random_play(replace(deal(rules, seed, size=7), health=9), seed)
        scores = [best_score(history.until(point).game) for point in range(len(history.steps) + 1)]
        winnable = [point for point, score in enumerate(scores) if score > 0]
        reviewed = review(history, 1, clock=stopped_clock)
        assert reviewed.last_winnable == max(winnable, default=None)
        assert reviewed.lost_for_certain == (history.game.status is Status.DEAD)
        assert (reviewed.best.score, reviewed.best.optimal) == (scores[0], True)
        assert history.start.play_all(reviewed.best.moves).score.total == scores[0]


def test_the_move_that_threw_the_game_away_is_named():
    reviewed = review(played("AD KS QS", "KS QS"), 1, clock=stopped_clock)
    assert reviewed.chances == (1, 1, 0)
    [mistake] = reviewed.mistakes
    assert (mistake.index, mistake.cost) == (1, 1)
    assert (mistake.played, mistake.better) == parse_moves("QS AD")
    assert (reviewed.last_winnable, reviewed.lost_for_certain, reviewed.bad_luck) == (1, True, ())


def test_a_deal_that_could_not_be_won_has_no_mistakes():
    reviewed = review(played("X1 X2 AS", "X1 X2"), 1, clock=stopped_clock)
    assert (reviewed.last_winnable, reviewed.lost_for_certain) == (None, True)
    assert reviewed.mistakes == ()
    assert reviewed.best.unwinnable


@every_rule_set
def test_following_the_coach_is_never_a_mistake(rules):
    game = deal(rules, 2)
    history = History(game).play_all(autoplay(game))
    reviewed = review(history, 500, clock=ticks())
    assert reviewed.mistakes == ()
    assert reviewed.chances[:-1] == tuple(advise(View.of(s.before)).chance for s in history.steps)
    assert reviewed.best.score >= history.game.score.total


def test_a_move_costs_the_same_whatever_is_dealt_after_it():
    lucky, unlucky = (
        review(History(full_deal(f"10D 9C 8C 5H {dealt}")).play_all([SKIP]), 100, clock=ticks())
        for dealt in ("AD KS QS JS", "X1 X2 AS AC")
    )
    assert lucky.mistakes == unlucky.mistakes
    assert lucky.bad_luck == ()
    [luck] = unlucky.bad_luck
    assert luck.index == 0
    assert luck.cost > 0.2


def test_only_the_costliest_few_are_named_in_order():
    reviewed = review(random_play(deal(BATTLE, 6), 6), 200, clock=ticks())
    costs = [mistake.cost for mistake in reviewed.mistakes]
    assert len(costs) == 3
    assert costs == sorted(costs, reverse=True)


def test_a_game_with_no_moves_is_reviewed():
    game = deal(BATTLE, 0)
    reviewed = review(History(game), 3000, clock=ticks())
    assert reviewed.chances == (advise(View.of(game)).chance,)
    assert (reviewed.last_winnable, reviewed.lost_for_certain) == (0, False)
    assert pickle.loads(pickle.dumps(reviewed)) == reviewed


def test_no_win_found_is_not_no_win_exists():
    reviewed = review(History(deal(DONSOL, 1)), 0, clock=ticks())
    assert (reviewed.last_winnable, reviewed.lost_for_certain) == (None, False)
    assert not reviewed.best.unwinnable


def test_with_no_time_the_players_own_win_is_still_the_best_line():
    game = deal(BATTLE, 1)
    history = History(game).play_all(autoplay(game))
    reviewed = review(history, 0, clock=ticks())
    assert len(reviewed.chances) == len(history.steps) + 1
    assert (reviewed.judged_moves, reviewed.chances[-1]) == (0, 1)
    assert reviewed.last_winnable == len(history.steps)
    assert reviewed.best.score >= history.game.score.total


@pytest.mark.parametrize("seconds", [100, 2000])
def test_five_hundred_skips_are_reviewed_within_the_time(seconds):
    harmless = [card for card in DONSOL.values if card.role is not Role.MONSTER]
    history, clock = History(Game.start(DONSOL, harmless[:8])).play_all([SKIP] * 500), ticks()
    reviewed = review(history, seconds, clock=clock)
    assert clock() <= seconds + 5
    assert len(reviewed.chances) == 501
    assert reviewed.last_winnable == 500
