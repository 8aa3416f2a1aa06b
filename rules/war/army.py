"""An army: warriors by type, and the order in which its melee types attack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from rules.war.errors import (
    ArmyTooLargeError,
    BadCountError,
    BadOrderError,
    NobodyLeavesError,
    NobodyStaysError,
    NotEnoughWarriorsError,
)
from rules.war.units import Unit

MAX_WARRIORS = 1_000_000


@dataclass(frozen=True, slots=True)
class Totals:
    warriors: int
    least_damage: int
    most_damage: int
    hp: int
    strength: int

    @property
    def mean_damage(self) -> float:
        return (self.least_damage + self.most_damage) / 2


@dataclass(frozen=True, slots=True)
class Army:
    """Build one with `Army.of`. An army with no troops is what a disbanded one leaves."""

    #: Each type present with its count, in the order of the unit table.
    troops: tuple[tuple[Unit, int], ...]
    #: Unit keys. It may name types that are absent, and omit types that are present.
    order: tuple[str, ...] = ()

    @classmethod
    def of(cls, counts: Mapping[Unit, int], order: Sequence[str] = ()) -> "Army":
        _check_counts(counts)
        if (size := sum(counts.values())) > MAX_WARRIORS:
            raise ArmyTooLargeError(size)
        units = sorted(counts, key=lambda unit: (unit.position, unit.key))
        return cls(tuple((unit, counts[unit]) for unit in units if counts[unit]), tuple(order))

    @property
    def counts(self) -> Counter[Unit]:
        return Counter(dict(self.troops))

    @property
    def size(self) -> int:
        return sum(count for _, count in self.troops)

    @property
    def totals(self) -> Totals:
        return Totals(
            warriors=self.size,
            least_damage=sum(unit.min_damage * count for unit, count in self.troops),
            most_damage=sum(unit.max_damage * count for unit, count in self.troops),
            hp=sum(unit.hp * count for unit, count in self.troops),
            strength=sum(unit.strength * count for unit, count in self.troops),
        )

    @property
    def ranged(self) -> tuple[Unit, ...]:
        return tuple(unit for unit, _ in self.troops if unit.ranged)

    @property
    def line(self) -> tuple[Unit, ...]:
        """The melee types in the order in which they attack."""
        places = {key: place for place, key in enumerate(self.order)}
        melee = [unit for unit, _ in self.troops if not unit.ranged]
        return tuple(sorted(melee, key=lambda unit: places.get(unit.key, len(self.order))))

    def reordered(self, order: Sequence[str]) -> "Army":
        if sorted(order) != sorted(unit.key for unit in self.line):
            raise BadOrderError
        return replace(self, order=tuple(order))

    def plus(self, joining: Mapping[Unit, int]) -> "Army":
        _check_counts(joining)
        return Army.of(self.counts + Counter(joining), self.order)

    def minus(self, leaving: Mapping[Unit, int]) -> "Army":
        _check_counts(leaving)
        counts = self.counts
        for unit, count in leaving.items():
            if count > counts[unit]:
                raise NotEnoughWarriorsError(unit.key, counts[unit])
        return Army.of(counts - Counter(leaving), self.order)

    def merge(self, *others: "Army") -> "Army":
        """The others join this army, which keeps its order."""
        return self.plus(sum((other.counts for other in others), Counter()))

    def split(self, leaving: Mapping[Unit, int]) -> tuple["Army", "Army"]:
        """Those who stay, and the new army, which inherits the order."""
        staying = self.minus(leaving)
        new = Army.of(leaving, self.order)
        if not new.troops:
            raise NobodyLeavesError
        if not staying.troops:
            raise NobodyStaysError
        return staying, new

    def exchange(self, other: "Army", wanted: Mapping[Unit, int]) -> tuple["Army", "Army"]:
        """Both armies, once warriors have moved so that the other holds `wanted`."""
        both = self.counts + other.counts
        for unit, count in wanted.items():
            if count > both[unit]:
                raise NotEnoughWarriorsError(unit.key, both[unit])
        return Army.of(both - Counter(wanted), self.order), Army.of(wanted, other.order)

    def halved(self) -> "Army":
        return Army.of({unit: count // 2 for unit, count in self.troops}, self.order)


def _check_counts(counts: Mapping[Unit, int]) -> None:
    for unit, count in counts.items():
        if not isinstance(count, int) or count < 0:
            raise BadCountError(unit.key)
