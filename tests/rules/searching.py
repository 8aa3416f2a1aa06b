"""Positions and clocks for the tests of the solver, the coach and the review."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from rules.cards import BATTLE, RULE_SETS, Game, Status, parse_deck, parse_moves
from rules.cards.history import History

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)


def ticks():
    """A clock that gains a second whenever it is read, which turns seconds into work."""
    return count().__next__


def stopped_clock():
    return 0


def position(deck, moves="", rules=BATTLE, **changes):
    return replace(Game.start(rules, parse_deck(deck)).play_all(parse_moves(moves)), **changes)


def deal(rules, seed, size=None):
    return Game.start(rules, rules.shuffled(Random(seed))[:size])


def random_play(game, seed):
    """A whole game of random moves, which put off dying for as long as one move can."""
    rng, history = Random(seed), History(game)
    while (game := history.game).status is Status.PLAYING:
        moves = game.legal_moves()
        safe = [move for move in moves if game.health + game.effect(move).health_change > 0]
        history = history.play_all([rng.choice(safe or moves)])
    return history
