"""Cards, moves and decks as text, and the decks that can be played."""

import pytest

from rules.cards import (
    BATTLE,
    SCOUNDREL,
    SKIP,
    Card,
    Game,
    Move,
    Suit,
    parse_deck,
    parse_move,
    parse_moves,
    write,
)
from rules.cards.deck import ALL_CARDS
from rules.cards.errors import BadDeckError, DeckFault, MalformedError


def test_a_card_is_its_rank_and_suit_and_the_jokers_are_x1_and_x2():
    assert parse_deck("10H QS X2") == (
        Card("10", Suit.HEARTS),
        Card("Q", Suit.SPADES),
        Card("2", Suit.JOKERS),
    )


def test_a_move_is_a_card_skip_or_bare_and_a_monster():
    queen = Card("Q", Suit.SPADES)
    moves = (Move(queen), SKIP, Move(queen, bare=True))
    assert parse_moves("QS skip bare:QS") == moves
    assert write(moves) == "QS skip bare:QS"


def test_every_card_reads_back_as_written():
    assert parse_deck(write(ALL_CARDS)) == ALL_CARDS


def test_case_spaces_commas_and_semicolons_are_forgiven():
    assert write(parse_moves(" 7d,SKIP;\n Bare : qs ")) == "7D skip bare:QS"
    assert parse_moves("  ") == ()


@pytest.mark.parametrize("text", ["1C", "11H", "X3", "7", "D7", "skip", "bare:QS", "7Д"])
def test_a_malformed_card_is_named(text):
    with pytest.raises(MalformedError) as caught:
        parse_deck(f"2C {text} 3C")
    assert caught.value.text == text


@pytest.mark.parametrize("text", ["", "bare:", "bare:skip", "bare:bare:QS", "pass", "2C 3C"])
def test_a_malformed_move_is_named(text):
    with pytest.raises(MalformedError) as caught:
        parse_move(text)
    assert caught.value.text == text


@pytest.mark.parametrize(
    ("rules", "deck", "fault", "card"),
    [
        (BATTLE, "", DeckFault.EMPTY, "None"),
        (BATTLE, "2C 3C 2C", DeckFault.REPEATED_CARD, "2C"),
        (BATTLE, "2C KH", DeckFault.FOREIGN_CARD, "KH"),
        (SCOUNDREL, "X1", DeckFault.FOREIGN_CARD, "X1"),
    ],
)
def test_a_deck_is_a_non_empty_list_of_distinct_cards_of_the_rule_set(rules, deck, fault, card):
    with pytest.raises(BadDeckError) as caught:
        Game.start(rules, parse_deck(deck))
    assert (caught.value.fault, str(caught.value.card)) == (fault, card)
