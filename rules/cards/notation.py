"""Cards and moves as text: ``7D``, ``X1``, ``skip``, ``bare:QS``."""

import re
import unicodedata
from collections.abc import Iterable

from rules.cards.deck import ALL_CARDS, Card
from rules.cards.errors import MalformedError
from rules.cards.moves import SKIP, Move

_CARDS = {str(card): card for card in ALL_CARDS}
_MOVES = {
    str(move).upper(): move
    for move in (SKIP, *(Move(card, bare) for card in ALL_CARDS for bare in (False, True)))
}
# Cyrillic letters that look like the Latin ones, and the suits' own signs.
_LOOK_ALIKES = str.maketrans("АКСНХ♣♦♥♠", "AKCHXCDHS", "\ufe0f")


def parse_card(text: str) -> Card:
    try:
        return _CARDS.get(text) or _CARDS[_plain(text)]
    except KeyError:
        raise MalformedError(text) from None


def parse_move(text: str) -> Move:
    """
    >>> str(parse_move(" Bare: qs "))
    'bare:QS'
    """
    try:
        return _MOVES.get(text) or _MOVES[_plain(text)]
    except KeyError:
        raise MalformedError(text) from None


def parse_deck(text: str) -> tuple[Card, ...]:
    """Cards, top first, separated by spaces, commas or semicolons."""
    return tuple(map(parse_card, _words(text)))


def parse_moves(text: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, _words(text)))


def write(items: Iterable[Card | Move]) -> str:
    return " ".join(map(str, items))


def _plain(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split()).upper().translate(_LOOK_ALIKES)


def _words(text: str) -> list[str]:
    spaced = " ".join(re.sub("[,;]", " ", text).split())
    return re.sub(" ?: ?", ":", spaced).split()
