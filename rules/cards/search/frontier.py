"""A set of positions that drops those which can't be better than another."""

from collections.abc import Iterator
from itertools import chain

from rules.cards.search.model import Layout, Position

#: The actions that led to a position, last first, as a linked list so that lines share their start.
Trail = tuple[int, "Trail"] | None
Node = tuple[Position, Trail]


def actions_of(trail: Trail) -> list[int]:
    actions = []
    while trail:
        action, trail = trail
        actions.append(action)
    return actions[::-1]


class Frontier:
    """With the same cards to come, more health, a stronger weapon, a higher limit and not being
    sated never lower the best score: the better-off player can copy the other's moves.
    """

    def __init__(self) -> None:
        self._by_layout: dict[Layout, list[Node]] = {}

    def __iter__(self) -> Iterator[Node]:
        return chain.from_iterable(self._by_layout.values())

    def __bool__(self) -> bool:
        return bool(self._by_layout)

    def add(self, position: Position, trail: Trail) -> bool:
        """Keep the position, and say so, unless one at least as good is here."""
        layout, health, weapon, limit, sated = position
        kept = [(position, trail)]
        for rival in self._by_layout.get(layout, ()):
            _, its_health, its_weapon, its_limit, its_sated = rival[0]
            if (
                its_health >= health
                and its_weapon >= weapon
                and its_limit >= limit
                and its_sated <= sated
            ):
                return False
            if its_health > health or its_weapon > weapon or its_limit > limit or its_sated < sated:
                kept.append(rival)
        self._by_layout[layout] = kept
        return True
