"""What a warrior is worth on each ground, so that a band's value holds for any stats."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from statistics import mean

from rules.war import Unit
from rules.war.blows import blow_table
from rules.war.grounds import Ground

#: Keeps a band of harmless or invulnerable warriors to a size that can be fought.
WIDEST = 3


@lru_cache(maxsize=256)
def worth(unit: Unit, ground: Ground, units: tuple[Unit, ...]) -> Fraction:
    """How many warriors of an even mix of the units one of this type is a match for."""
    if ground is Ground.FIELD:
        own, others = _mean(unit.rolls), mean(_mean(each.rolls) for each in units)
    else:
        own = mean(_mean(blow_table(unit, each)) for each in units)
        others = mean(_mean(blow_table(each, unit)) for each in units)
    if ground is Ground.FOREST:
        # There the hit points left decide, and a blow takes no more than its target has.
        hp = _mean([each.hp for each in units])
        own, others = unit.hp + min(own, hp), hp + min(others, Fraction(unit.hp))
    if not others:
        return Fraction(WIDEST if own else 1)
    return min(max(own / others, Fraction(1, WIDEST)), Fraction(WIDEST))


def _mean(numbers: Sequence[int]) -> Fraction:
    return Fraction(sum(numbers), len(numbers))
