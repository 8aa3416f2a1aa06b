"""Card positions, written in the notation of the rules."""

import pytest

from rules.cards import BATTLE, Game, parse_deck, parse_move, parse_moves, write
from rules.cards.errors import IllegalMoveError


def played(deck, moves="", rules=BATTLE):
    return Game.start(rules, parse_deck(deck)).play_all(parse_moves(moves))


def table(game):
    return write(game.table)


def weapon(game):
    """The value and limit of the weapon in hand."""
    return game.weapon and (game.weapon.value, game.weapon.limit)


def refusal(game, move):
    """Why the game refuses the move; the test fails if it doesn't."""
    with pytest.raises(IllegalMoveError) as caught:
        game.play(parse_move(move))
    assert caught.value.move == parse_move(move)
    return caught.value.bar
