"""A short proof that a deal can't be won."""

from rules.cards.rulesets import TABLE_SIZE
from rules.cards.search.budget import Budget
from rules.cards.search.frontier import Frontier
from rules.cards.search.model import UNSEEN, Model, Position


def dies_in_the_deck(model: Model, start: Position, out_of_time: Budget) -> bool:
    """True if it is proved that every line dies before the deck has been dealt through once.

    Until then it doesn't matter which cards were skipped. Forgetting them merges millions of
    positions into a few thousand.
    """
    stack, seen = [_without_skipped_cards(start)], Frontier()
    while stack:
        if out_of_time():
            return False
        for _, position in model.successors(stack.pop()):
            (cards, shown, _, _), health = position[:2]
            if health <= 0:
                continue
            if UNSEEN in cards[:shown]:
                return False
            if seen.add(position := _without_skipped_cards(position), None):
                stack.append(position)
    return True


def _without_skipped_cards(position: Position) -> Position:
    """A table of UNSEEN cards stands for whatever comes under the deck."""
    (cards, shown, due, after_skip), health, weapon, limit, sated = position
    cards = cards.partition(bytes([UNSEEN]))[0] + bytes([UNSEEN]) * TABLE_SIZE
    return (cards, shown, due, after_skip), health, weapon, limit, sated
