"""Worked battles: means over 20,000 runs of two other programs written from the rules."""

from typing import NamedTuple

from rules.war import Army, BattleRules
from tests.rules.units import army


class Example(NamedTuple):
    rules: BattleRules
    attacker: Army
    defender: Army
    #: The attacker wins, a draw, and the attacker flees.
    shares: tuple[float, float, float]
    rounds: float
    #: The attacker's and then the defender's, in the order of the unit table.
    survivors: tuple[float, ...]


BASIC, ARMORED, TACTICAL = BattleRules

EXAMPLES = {
    "basic, axes against cavalry": Example(
        BASIC, army(axe=7), army(cavalry=9), (0.538, 0.068, 0), 1, (5.42, 6.31)
    ),
    "armored, two types a side": Example(
        ARMORED,
        army(spear=5, archer=5),
        army(cavalry=6, sword=6),
        shares=(0.232, 0.037, 0),
        rounds=1,
        survivors=(2.81, 2.81, 5.30, 5.30),
    ),
    "tactical, axes against cavalry": Example(
        TACTICAL, army(axe=10), army(cavalry=20), (0, 0, 0.940), 1, (2.12, 20)
    ),
    "tactical, spears against cavalry": Example(
        TACTICAL, army(spear=12), army(cavalry=10), (0.999, 0, 0), 1, (12, 7.03)
    ),
    "tactical, axes against archers": Example(
        TACTICAL, army(axe=14), army(archer=20), (0.068, 0.025, 0.336), 1.66, (7.12, 14.73)
    ),
    "tactical, two types against four": Example(
        TACTICAL,
        army(archer=10, axe=20),
        army(archer=4, spear=4, sword=4, cavalry=4),
        shares=(0.909, 0.031, 0),
        rounds=4,
        survivors=(4.26, 16.42, 2.39, 0.32, 4.00, 3.99),
    ),
}
