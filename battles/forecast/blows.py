"""The blow tables of the rules as arrays, for every pairing of a striker and a target."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats, Ints, SmallInts
from rules.war import Unit
from rules.war.blows import blow_table


@dataclass(frozen=True, slots=True)
class BlowTables:
    """A row for each pairing, numbered `striker * len(targets) + target`."""

    #: The chance of each amount of damage, from 0 up. Damage stops at the target's hit points.
    odds: Floats
    #: The damage of each roll, the heaviest first, padded with zeros.
    faces: SmallInts
    face_counts: Ints
    #: How many of the faces do any damage.
    harmful_counts: Ints

    @classmethod
    def between(cls, strikers: Sequence[Unit], targets: Sequence[Unit]) -> "BlowTables":
        tables = [
            np.minimum(blow_table(striker, target), target.hp)
            for striker, target in product(strikers, targets)
        ]
        # A table rises with the roll, so its last blow is its heaviest.
        odds = np.zeros((len(tables), max(table[-1] for table in tables) + 1))
        faces = np.zeros((len(tables), max(map(len, tables))), dtype=np.int16)
        for pairing, table in enumerate(tables):
            odds[pairing, : table[-1] + 1] = np.bincount(table) / len(table)
            faces[pairing, : len(table)] = table[::-1]
        face_counts = np.array([len(table) for table in tables])
        return cls(odds, faces, face_counts, np.count_nonzero(faces, axis=1))

    def roll(self, pairings: Ints, blows: int, rng: Generator) -> SmallInts:
        """The damage of so many blows, in a row for each of the pairings."""
        # Narrow numbers halve the memory, and it is memory that these few lines wait for.
        rolls = rng.random((len(pairings), blows), dtype=np.float32)
        rolls *= self.face_counts.astype(np.float32).take(pairings)[:, None]
        faces = rolls.astype(np.int32)
        faces += (pairings * self.faces.shape[1]).astype(np.int32)[:, None]
        return self.faces.take(faces)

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
