from typing import NamedTuple

from rules.cards.deck import Card


class Move(NamedTuple):
    """Take a card, fight one bare-handed by choice, or, with no card, skip."""

    card: Card | None
    bare: bool = False

    def __str__(self) -> str:
        if self.card is None:
            return "skip"
        return f"bare:{self.card}" if self.bare else str(self.card)


SKIP = Move(None)
