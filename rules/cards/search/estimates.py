"""Two judgements of a position: a ceiling that proofs rest on, and a guess that ranks positions.

Both add up a number for each card left. `bytes.translate` does the look-ups at C speed, which is
why the numbers are stored as bytes, shifted to be positive.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rules.cards.search.model import HEALTH, WEAPON, Model, Position

_SHIFT = 128
_NOT_HEALTH = bytes([*range(HEALTH), *range(WEAPON, 256)])
_CARDS = {*range(22), *range(HEALTH, HEALTH + 12), *range(WEAPON, WEAPON + 15)}


class _Worth(NamedTuple):
    """What the guess pays for things, where the first point of health lost costs 1.

    The numbers are tuned for the wins of a narrow beam. A pair multiplies a card's value and its
    square.
    """

    monster: tuple[float, float]
    weapon: tuple[float, float]
    #: For each point of a health card, and for the card itself.
    healing: tuple[float, float]
    #: Times the square of the health missing: a deep wound leaves few ways to go on.
    danger: float
    #: For each point of an unworn weapon in hand, and each that it could take off a monster.
    in_hand: float
    absorbed: float
    #: What it costs to have just skipped, and how much more the table's cards then count.
    skip_spent: float
    forced: float
    #: What any card counts for, which settles how good a table must be not to be skipped.
    any_card: float


_WORTHS = {
    "battle": _Worth((0.33, -0.143), (2.0, 0.248), (3.0, 3.6), 0.149, 3.6, 0.055, 2.7, 0.07, 7),
    "scoundrel": _Worth((1.08, -0.245), (1.2, 0.325), (3.5, 3.1), 0.204, 3.2, 0.073, 2.3, 0.06, 6),
    "donsol": _Worth((0.33, -0.18), (2.2, 0.113), (3.6, -7.1), 0.183, 3.9, 0.113, 6.7, 0.47, 10),
}


def _table(worth: Callable[[int], float]) -> bytes:
    return bytes(_SHIFT + round(worth(card)) if card in _CARDS else 0 for card in range(256))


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


@cache
def _card_worths(key: str, weapon: int, limit: int) -> bytes:
    worth = _WORTHS[key]

    def of(card: int) -> float:
        value = card % HEALTH
        if HEALTH <= card < WEAPON:
            return worth.healing[0] * value + worth.healing[1]
        plain, squared = worth.weapon if card >= WEAPON else worth.monster
        absorbed = min(card, weapon) if card <= limit else 0
        return value * (plain + squared * value) + worth.absorbed * absorbed

    return _table(of)


def promise(position: Position, model: Model) -> float:
    """Higher for the likelier winner, of positions with equally many cards left."""
    (cards, shown, _, after_skip), health, weapon, limit, _ = position
    rules = model.rules
    worth, missing = _WORTHS[rules.key], rules.max_health - health
    worths = cards.translate(_card_worths(rules.key, weapon, limit))
    total = sum(worths) + worth.in_hand * weapon * limit / model.no_limit
    if after_skip:
        total += worth.forced * (sum(worths[:shown]) - _SHIFT * shown) - worth.skip_spent
    return total - missing * (1 + worth.danger * missing)


def standing(position: Position, model: Model) -> float:
    """The same guess without the order of the cards, for positions with any number left."""
    (cards, shown, due, _), health, weapon, limit, sated = position
    total = promise(((cards, shown, due, False), health, weapon, limit, sated), model)
    return total - (_SHIFT + _WORTHS[model.rules.key].any_card) * len(cards)
