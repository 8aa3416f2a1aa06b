"""Elo ratings."""

from typing import NamedTuple

from rules.war.outcome import Side


class Swing(NamedTuple):
    """What the attacker gains and the defender loses; negative the other way round."""

    won: int
    drawn: int
    lost: int

    def after(self, winner: Side | None) -> int:
        return {Side.ATTACKER: self.won, None: self.drawn, Side.DEFENDER: self.lost}[winner]


def swing(attacker: int, defender: int, k_factor: int) -> Swing:
    """
    >>> swing(1400, 1000, 32)
    Swing(won=3, drawn=-13, lost=-29)
    """
    expected: float = 1 / (1 + 10.0 ** ((defender - attacker) / 400))
    return Swing(*(round(k_factor * (points - expected)) for points in (1, 0.5, 0)))
