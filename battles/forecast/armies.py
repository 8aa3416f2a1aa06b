"""Many armies of the same unit types, as arrays with a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from battles.forecast.draws import Ints
from rules.war import Army, Unit


@dataclass(frozen=True, slots=True)
class Armies:
    units: tuple[Unit, ...]
    #: A column for each of the units.
    counts: Ints
    #: The columns of all the melee units, in the order in which they attack.
    lines: Ints

    @classmethod
    def of(cls, units: Sequence[Unit], armies: Sequence[Army]) -> "Armies":
        melee = [unit for unit in units if not unit.ranged]
        counts = [[each[unit] for unit in units] for each in (army.counts for army in armies)]
        lines = [list(map(units.index, dict.fromkeys([*army.line, *melee]))) for army in armies]
        return cls(tuple(units), np.array(counts), np.array(lines, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Ints) -> "Armies":
        return Armies(self.units, self.counts.take(rows, axis=0), self.lines.take(rows, axis=0))
