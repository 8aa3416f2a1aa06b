"""The starting unit table and its prices, for work that needs no database."""

from rules.war import Speciality, Unit

DEFAULT_UNITS = (
    Unit("archer", 1, 5, hp=2, armor=0, ranged=True, position=1),
    Unit("axe", 2, 6, hp=3, armor=1, position=2),
    Unit("spear", 1, 5, hp=5, armor=2, specialities=(Speciality("cavalry", 100, 50),), position=3),
    Unit("sword", 1, 4, hp=4, armor=3, specialities=(Speciality("archer", 0, 50),), position=4),
    Unit("cavalry", 1, 5, hp=7, armor=2, position=5),
)

#: In the order of the unit table. `python -m benchmarks.prices` chose them.
DEFAULT_PRICES = (9, 12, 17, 15, 18)
