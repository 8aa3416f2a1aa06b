"""The 54 cards. What a card is worth depends on the rule set."""

from enum import StrEnum
from typing import NamedTuple


class Role(StrEnum):
    MONSTER = "monster"
    WEAPON = "weapon"
    HEALTH = "health"


class Suit(StrEnum):
    CLUBS = "C"
    SPADES = "S"
    JOKERS = "X"
    DIAMONDS = "D"
    HEARTS = "H"


_ROLES = {
    Suit.CLUBS: Role.MONSTER,
    Suit.SPADES: Role.MONSTER,
    Suit.JOKERS: Role.MONSTER,
    Suit.DIAMONDS: Role.WEAPON,
    Suit.HEARTS: Role.HEALTH,
}


class Card(NamedTuple):
    rank: str
    suit: Suit

    @property
    def role(self) -> Role:
        return _ROLES[self.suit]

    def __str__(self) -> str:
        return f"X{self.rank}" if self.suit is Suit.JOKERS else f"{self.rank}{self.suit}"


RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
ALL_CARDS = tuple(
    Card(rank, suit) for suit in Suit for rank in (("1", "2") if suit is Suit.JOKERS else RANKS)
)
