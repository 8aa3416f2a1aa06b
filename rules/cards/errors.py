"""Why a card, a deck or a move is refused."""

from enum import Enum, auto

from rules.cards.deck import Card
from rules.cards.moves import Move
from rules.errors import RuleError


class MalformedError(RuleError):
    """Text that isn't a card or a move at all."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.text = text


class DeckFault(Enum):
    EMPTY = auto()
    REPEATED_CARD = auto()
    FOREIGN_CARD = auto()


class BadDeckError(RuleError):
    def __init__(self, fault: DeckFault, card: Card | None = None) -> None:
        super().__init__(fault, card)
        self.fault = fault
        self.card = card


class Bar(Enum):
    """What stands in the way of a well-formed move."""

    GAME_OVER = auto()
    NOT_ON_TABLE = auto()
    NO_BARE_HANDS_RULE = auto()
    BARE_NEEDS_MONSTER = auto()
    BARE_NEEDS_WEAPON = auto()
    DECK_EMPTY = auto()
    TURN_BEGUN = auto()
    JUST_SKIPPED = auto()
    MONSTER_AFTER_SKIP = auto()


class IllegalMoveError(RuleError):
    def __init__(self, move: Move, bar: Bar) -> None:
        super().__init__(move, bar)
        self.move = move
        self.bar = bar
