"""What one warrior's blow does to another, where armor counts."""

from functools import lru_cache

from rules.war.units import Unit


def blow(striker: Unit, target: Unit, roll: int) -> int:
    return blow_table(striker, target)[striker.rolls.index(roll)]


@lru_cache(maxsize=4096)
def blow_table(striker: Unit, target: Unit) -> tuple[int, ...]:
    """The blow for each of the striker's rolls, all equally likely.

    >>> blow_table(Unit("axe", 2, 6, hp=3), Unit("sword", 1, 4, hp=4, armor=3))
    (0, 0, 1, 2, 3)
    """
    armor = armor_against(striker, target)
    return tuple(max(0, boosted_roll(striker, target, roll) - armor) for roll in striker.rolls)


def boosted_roll(striker: Unit, target: Unit, roll: int) -> int:
    """The roll with the striker's damage bonus against that target."""
    return roll * (100 + striker.speciality(target).damage_bonus) // 100


def armor_against(striker: Unit, target: Unit) -> int:
    """The target's armor with its bonus against that striker."""
    return target.armor * (100 + target.speciality(striker).armor_bonus) // 100
