"""The blow tables of the rules as arrays, for every pairing of a striker and a target."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from battles.forecast.draws import Floats, Ints
from rules.war import Unit
from rules.war.blows import blow_table


@dataclass(frozen=True, slots=True)
class BlowTables:
    """A row for each pairing, numbered `striker * len(units) + target`."""

    #: The chance of each amount of damage, from 0 up. Damage stops at the target's hit points.
    odds: Floats
    #: The damage of each roll, the heaviest first, padded with zeros.
    faces: Ints
    face_counts: Ints
    #: How many of the faces do any damage.
    harmful_counts: Ints
    #: Their share of the faces.
    harm: Floats

    @staticmethod
    @lru_cache(maxsize=32)
    def among(units: tuple[Unit, ...]) -> "BlowTables":
        tables = [
            np.minimum(blow_table(striker, target), target.hp)
            for striker, target in product(units, units)
        ]
        # A table rises with the roll, so its last blow is its heaviest.
        odds = np.zeros((len(tables), max(table[-1] for table in tables) + 1))
        faces = np.zeros((len(tables), max(map(len, tables))), dtype=np.int64)
        for pairing, table in enumerate(tables):
            odds[pairing, : table[-1] + 1] = np.bincount(table) / len(table)
            faces[pairing, : len(table)] = table[::-1]
        face_counts = np.array([len(table) for table in tables])
        harmful = np.count_nonzero(faces, axis=1)
        return BlowTables(odds, faces, face_counts, harmful, harmful / face_counts)

    def odds_of_several(self, pairing: int, most_blows: int, lethal: int) -> Floats:
        """Row n has the odds of the sum of n harmful blows, which stops at `lethal`."""
        single = np.bincount(self.faces[pairing, : self.harmful_counts[pairing]])
        sums = np.zeros((most_blows + 1, lethal + 1))
        sums[0, 0] = 1
        for blows in range(most_blows):
            uncapped = np.convolve(sums[blows], single)
            uncapped[lethal] = uncapped[lethal:].sum()
            sums[blows + 1] = uncapped[: lethal + 1]
            sums[blows + 1] /= sums[blows + 1].sum()
        return sums
