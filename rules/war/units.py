"""Unit types. The rules know none by name: stats and specialities are data."""

from dataclasses import dataclass

from rules.war.errors import ImpossibleStatError

MAX_DAMAGE = 100
MAX_HP = 100
MAX_ARMOR = 100
MAX_BONUS = 1000


@dataclass(frozen=True, slots=True)
class Speciality:
    """Bonuses, in percent, that a unit has when it strikes or is struck by one other type."""

    against: str
    damage_bonus: int = 0
    armor_bonus: int = 0

    def __post_init__(self) -> None:
        _check("damage_bonus", self.damage_bonus, 0, MAX_BONUS)
        _check("armor_bonus", self.armor_bonus, 0, MAX_BONUS)


@dataclass(frozen=True, slots=True)
class Unit:
    key: str
    min_damage: int
    max_damage: int
    hp: int
    armor: int = 0
    ranged: bool = False
    specialities: tuple[Speciality, ...] = ()
    #: The unit's place in the unit table, which orders types that a melee order doesn't name.
    position: int = 0

    def __post_init__(self) -> None:
        _check("min_damage", self.min_damage, 0, MAX_DAMAGE)
        _check("max_damage", self.max_damage, self.min_damage, MAX_DAMAGE)
        _check("hp", self.hp, 1, MAX_HP)
        _check("armor", self.armor, 0, MAX_ARMOR)

    @property
    def rolls(self) -> range:
        return range(self.min_damage, self.max_damage + 1)

    @property
    def strength(self) -> int:
        """A rough measure for programs. No rule uses it."""
        return self.min_damage + self.max_damage + self.hp + self.armor

    def speciality(self, enemy: "Unit") -> Speciality:
        """The bonuses against that enemy; both are 0 where the unit has none."""
        known = (each for each in self.specialities if each.against == enemy.key)
        return next(known, None) or Speciality(enemy.key)


def _check(stat: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise ImpossibleStatError(stat)
