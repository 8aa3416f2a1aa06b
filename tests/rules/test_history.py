"""A game with the steps that led to it."""

import pytest

from rules.cards import parse_moves, write
from rules.cards.effects import Event
from rules.cards.errors import IllegalMoveError
from rules.cards.history import History
from tests.rules.positions import played

DECK = "5D 7C AC KC 2H 3H 4H 5H"


def history(moves):
    return History(played(DECK)).play_all(parse_moves(moves))


def test_a_record_replays_to_the_same_game():
    assert history("").game == played(DECK)
    assert history("5D AC 7C").game == played(DECK, "5D AC 7C")
    assert write(history("5D").play_all(parse_moves("AC 7C")).moves) == "5D AC 7C"


def test_each_step_has_its_effect_and_starts_where_the_last_ended():
    first, second = history("5D 7C").steps
    assert (first.effect.event, second.effect.event) == (Event.ARMED, Event.STRUCK)
    assert (first.before, first.after) == (played(DECK), second.before)


@pytest.mark.parametrize(
    ("moves", "dealt"), [("5D", ""), ("5D AC 7C", "2H 3H 4H"), ("skip", "2H 3H 4H 5H")]
)
def test_a_step_knows_the_cards_it_dealt(moves, dealt):
    assert write(history(moves).steps[-1].dealt) == dealt


@pytest.mark.parametrize(
    ("moves", "can_undo"),
    [("", False), ("5D AC", True), ("5D AC 7C", False), ("skip", False), ("AC KC", False)],
)
def test_a_move_can_be_undone_unless_it_revealed_a_card_or_ended_the_game(moves, can_undo):
    assert history(moves).can_undo is can_undo


def test_a_history_can_be_cut_short():
    assert history("5D AC 7C").until(1) == history("5D")


def test_a_record_with_an_illegal_move_is_refused():
    with pytest.raises(IllegalMoveError):
        history("5D 5D")
