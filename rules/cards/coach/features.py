"""A position just before a deal, as the small whole numbers that the network reads."""

from functools import lru_cache

from rules.cards.rulesets import TABLE_SIZE
from rules.cards.search.model import HEALTH, UNSEEN, WEAPON, Model, Position

#: How many of the skipped tables are described one by one, in the order of their return.
_SKIPPED_TABLES = 6
_NOT_MONSTERS = bytes(range(HEALTH, 256))


class Features:
    """The features come in runs, each of which counts something by ascending value."""

    def __init__(self, model: Model) -> None:
        self._kinds = model.kinds
        monsters = bytes(kind for kind in self._kinds if kind < HEALTH)
        weapons = bytes(kind - WEAPON for kind in self._kinds if kind > WEAPON)
        max_health = model.rules.max_health
        self._health = [_one_of(health, max_health) for health in range(max_health + 1)]
        self._weapon = [
            _one_of(sum(weapon >= other for other in weapons), len(weapons))
            for weapon in range(max(weapons) + 1)
        ]
        self._limit = [
            _one_of(sum(limit >= monster for monster in monsters), len(monsters))
            for limit in range(model.no_limit + 1)
        ]
        by_role = [len(monsters), len(self._kinds) - len(monsters) - len(weapons), len(weapons)]
        #: The lengths of the runs that open the features; single numbers follow them.
        self.runs = (max_health, len(weapons), len(monsters), *by_role * 3)

    def of(self, position: Position, unseen: bytes) -> bytes:
        (cards, _, _, after_skip), health, weapon, limit, sated = position
        by_cards, monsters = _describe_cards(self._kinds, cards, unseen)
        in_reach = monsters.translate(_absorbed(weapon, limit))
        kept = cards[:TABLE_SIZE].translate(_absorbed(weapon, limit))
        # The first sum is scaled down to fit a byte.
        singles = sated, after_skip, sum(in_reach) // 8, in_reach.count(0), sum(kept)
        hero = self._health[health] + self._weapon[weapon] + self._limit[limit]
        return hero + by_cards + bytes(singles)


def _one_of(number: int, size: int) -> bytes:
    """A 1 in the given place, counted from 1; none for 0."""
    return bytes(place == number for place in range(1, size + 1))


@lru_cache(maxsize=1024)
def _absorbed(weapon: int, limit: int) -> bytes:
    """For `bytes.translate`: the damage that the weapon would take off each card."""
    return bytes(min(card, weapon) for card in range(limit + 1)).ljust(256, b"\0")


@lru_cache(maxsize=64)
def _describe_cards(kinds: bytes, cards: bytes, unseen: bytes) -> tuple[bytes, bytes]:
    """The features that a turn's endings share when they keep the same cards, and the monsters."""
    table = cards[:TABLE_SIZE].replace(bytes([UNSEEN]), b"")
    skipped = cards[TABLE_SIZE:].lstrip(bytes([UNSEEN]))
    counts = _count(kinds, table) + _count(kinds, unseen) + _count(kinds, skipped)
    totals = b"".join(
        _totals(skipped[start : start + TABLE_SIZE])
        for start in range(0, _SKIPPED_TABLES * TABLE_SIZE, TABLE_SIZE)
    )
    sizes = bytes((len(unseen), len(skipped), len(unseen) <= TABLE_SIZE))
    monsters = (table + unseen + skipped).translate(None, _NOT_MONSTERS)
    return counts + totals + sizes, monsters


@lru_cache(maxsize=4096)
def _count(kinds: bytes, cards: bytes) -> bytes:
    return bytes(map(cards.count, kinds))


@lru_cache(maxsize=4096)
def _totals(cards: bytes) -> bytes:
    """The monsters' number and damage, the healing, and the best weapon."""
    monsters = cards.translate(None, _NOT_MONSTERS)
    healing = sum(card - HEALTH for card in cards if HEALTH < card < WEAPON)
    return bytes((len(monsters), sum(monsters), healing, max([WEAPON, *cards]) - WEAPON))
