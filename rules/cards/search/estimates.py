"""Two judgements of a position: a ceiling that proofs rest on, and a guess that ranks positions.

Both add up a number for each card left. `bytes.translate` does the look-ups at C speed, which is
why the numbers are stored as bytes, shifted to be positive.
"""

from collections.abc import Callable
from functools import cache

from rules.cards.search.model import HEALTH, WEAPON, Model, Position

_SHIFT = 128
_NOT_HEALTH = bytes([*range(HEALTH), *range(WEAPON, 256)])
_HIGHEST_CARD = WEAPON + 24

# The guess counts in quarters of a health point. Its terms are tuned for the wins of a narrow beam.
_HEALTH_POINT = 4
_WEAPON_POINT = 5
#: A monster costs only what a typical weapon doesn't absorb.
_TYPICAL_WEAPON, _MONSTER_POINT = 6, 4.8
#: Times the square of the health missing: a deep wound leaves few ways to go on.
_DANGER = 0.1
#: A weapon's worth falls faster than its limit, as it is the large monsters that matter.
_WEAR = 1.5


def _table(worth: Callable[[int], float]) -> bytes:
    return bytes(_SHIFT + round(worth(card)) for card in range(_HIGHEST_CARD + 1)).ljust(256)


@cache
def _best_case(spare: int, weapon: int, limit: int) -> bytes:
    def health_change(card: int) -> int:
        if card >= HEALTH:
            return card - HEALTH if card < WEAPON else 0
        return min(0, max(spare, weapon if card <= limit else 0) - card)

    return _table(health_change)


def ceiling(position: Position, max_health: int) -> int:
    """A score that no line from here exceeds.

    It supposes that every health card heals in full, and that every monster meets the best weapon
    that might reach it. A death scores no more, as an unfought monster costs its whole value.
    """
    (cards, _, _, _), health, weapon, limit, _ = position
    spare = max(max(cards) - WEAPON, 0)
    changes = _best_case(spare, weapon, limit) if weapon > spare else _best_case(spare, 0, 0)
    health += sum(cards.translate(changes)) - _SHIFT * len(cards)
    if health < max_health:
        return health
    return max_health + max(cards.translate(None, _NOT_HEALTH), default=HEALTH) - HEALTH


def _expected_worth(card: int) -> float:
    if card >= WEAPON:
        return _WEAPON_POINT * (card - WEAPON)
    if card >= HEALTH:
        return _HEALTH_POINT * (card - HEALTH)
    return -_MONSTER_POINT * max(card - _TYPICAL_WEAPON, 0)


_EXPECTED_WORTH = _table(_expected_worth)


def promise(position: Position, model: Model) -> float:
    """Higher for the likelier winner, of positions with equally many cards left."""
    (cards, _, _, _), health, weapon, limit, _ = position
    missing = model.rules.max_health - health
    wounds = missing * (_HEALTH_POINT + _DANGER * missing)
    in_hand: float = _WEAPON_POINT * weapon * (limit / model.no_limit) ** _WEAR
    return sum(cards.translate(_EXPECTED_WORTH)) + in_hand - wounds
