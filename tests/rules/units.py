"""The unit table of the rules, and a short way to write armies of it."""

from rules.war import Army, Speciality, Unit

ARCHER = Unit("archer", 1, 5, hp=2, armor=0, ranged=True, position=1)
AXE = Unit("axe", 2, 6, hp=3, armor=1, position=2)
SPEAR = Unit("spear", 1, 5, 5, 2, specialities=(Speciality("cavalry", 100, 50),), position=3)
SWORD = Unit("sword", 1, 4, 4, 3, specialities=(Speciality("archer", 0, 50),), position=4)
CAVALRY = Unit("cavalry", 1, 5, hp=7, armor=2, position=5)
UNITS = {unit.key: unit for unit in (ARCHER, AXE, SPEAR, SWORD, CAVALRY)}


def army(**counts):
    """An army whose melee order is as written."""
    return Army.of({UNITS[key]: count for key, count in counts.items()}, order=list(counts))
