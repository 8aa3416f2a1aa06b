"""A unit table at the limits."""

from rules.war import Unit
from rules.war.units import MAX_DAMAGE, MAX_HP

GIANTS = [
    Unit(f"giant{number}", 0, MAX_DAMAGE, MAX_HP, number, ranged=number < 4, position=number)
    for number in range(20)
]
