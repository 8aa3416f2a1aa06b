"""The deal that begins a turn, at the card table and on the March alike."""

from typing import TypeVar

from rules.cards.rulesets import TABLE_SIZE

T = TypeVar("T")


def deal(table: tuple[T, ...], deck: tuple[T, ...]) -> tuple[tuple[T, ...], tuple[T, ...]]:
    """The table and the deck afterwards. Cards that were left keep the first places."""
    wanted = TABLE_SIZE - len(table)
    return table + deck[:wanted], deck[wanted:]
