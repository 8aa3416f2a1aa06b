"""Elo ratings."""

from collections.abc import Collection

from rules.war.outcome import Side

_ATTACKER_POINTS = {Side.ATTACKER: 1.0, None: 0.5, Side.DEFENDER: 0.0}


def rating_change(attacker: int, defender: int, winner: Side | None, k_factor: float) -> int:
    """What the attacker gains and the defender loses; negative the other way round.

    >>> rating_change(1000, 1000, Side.ATTACKER, 32), rating_change(1400, 1000, None, 32)
    (16, -13)
    """
    expected: float = 1 / (1 + 10.0 ** ((defender - attacker) / 400))
    return round(k_factor * (_ATTACKER_POINTS[winner] - expected))


def is_rated(winner: Side | None, earlier_winners: Collection[Side | None]) -> bool:
    """A result that the same two players have had lately counts for nothing, whoever attacked.

    `earlier_winners` are given by the side that each has in this battle.
    """
    return winner not in earlier_winners
