"""Small armies, warrior by warrior. For large ones `ranks` is faster.

A roster is the warriors of one type in one battle, with the hit points of each: `[3, 0, 1]` is two
living warriors and a dead one.
"""

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import Ints, SmallInts, pick_in_ranges, row_sums

#: Up to this many warriors of a type on either side, rosters are faster than ranks. Their sums
#: are taken in narrow numbers, which hold up to 127.
LONGEST = 48


class Rosters:
    """A roster for each of the troops. A blow's pairing is its row in the `BlowTables`."""

    def __init__(self, counts: Ints, full_hp: Ints, tables: BlowTables, rng: Generator) -> None:
        self.alive = counts.copy()
        self._counts, self._tables, self._rng = counts, tables, rng
        by_count = np.tri(counts.max() + 1, counts.max(), -1, dtype=np.int16)
        self._hp = by_count.take(counts, axis=0)
        self._hp *= full_hp.astype(np.int16)[:, None]

    @property
    def hp(self) -> Ints:
        return row_sums(self._hp).astype(np.int64)

    def take_arrows(self, arrows: Ints, pairings: Ints) -> None:
        """So many on each of the troops, each on any warrior who began the battle."""
        starts = np.arange(len(self._hp)) * self._hp.shape[1]
        targets = pick_in_ranges(starts, self._counts, arrows, self._rng)
        damage = self._tables.roll(pairings.repeat(arrows), 1, self._rng)
        np.subtract.at(self._hp.ravel(), targets, damage.ravel())
        self.alive[:] = _bury(self._hp)

    def take_paired(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each blow on a different warrior."""
        rosters = self._hp.take(troops, axis=0)
        damage = self._tables.roll(pairings, rosters.shape[1], self._rng)
        # Where blows are too few for all, the living draw lots, and the highest are spared.
        short = np.flatnonzero(blows < self.alive[troops])
        lots = self._rng.random((len(short), rosters.shape[1])) + (rosters[short] == 0)
        lowest_spared = np.sort(lots)[np.arange(len(short)), blows[short]]
        damage[short] *= lots < lowest_spared[:, None]
        rosters -= damage
        self.alive[troops] = _bury(rosters)
        self._hp[troops] = rosters

    def take_scattered(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each blow on any one living warrior, picked independently."""
        rosters, alive = self._hp.take(troops, axis=0), self.alive[troops]
        picked = pick_in_ranges(alive.cumsum() - alive, alive, blows, self._rng)
        targets = np.flatnonzero(rosters > 0).take(picked)
        damage = self._tables.roll(pairings.repeat(blows), 1, self._rng)
        np.subtract.at(rosters.ravel(), targets, damage.ravel())
        self.alive[troops] = _bury(rosters)
        self._hp[troops] = rosters


def _bury(rosters: SmallInts) -> Ints:
    """Leaves the dead at 0 hit points, and counts the living."""
    living = rosters > 0
    rosters *= living
    return row_sums(living.view(np.int8))
