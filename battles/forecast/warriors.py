"""Troops of ordinary size, with the hit points of every warrior. `headcounts` has the vast ones."""

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import Ints, pick_in_ranges, row_sums, steps
from rules.war.units import MAX_HP

#: Up to this many warriors of a type, this form is the faster.
LONGEST = 1000
#: Warriors are shuffled by drawing lots, of which there are so many.
_LOTS = 2**30
_HP_BITS = MAX_HP.bit_length()


class Warriors:
    """One long array, in which each troop has a stretch that begins with its living.

    Each method takes the numbers of some troops, and for each its blows and their pairing.
    """

    def __init__(self, counts: Ints, full_hp: Ints, tables: BlowTables, rng: Generator) -> None:
        self.alive = counts.flatten()
        self._tables, self._rng = tables, rng
        # Narrow numbers are faster. These hold a whole army's blows on one warrior.
        kind = np.min_scalar_type(-int(row_sums(counts).max(initial=1) * full_hp.max()) - 1)
        self._faces = tables.faces.astype(kind)
        self._hp = np.tile(full_hp.astype(kind), len(counts)).repeat(self.alive)
        self._starts = self.alive.cumsum() - self.alive
        self._is_shuffled = np.ones(counts.size, dtype=np.bool_)

    @property
    def hp(self) -> Ints:
        # Every other sum is that of the places which the dead have left.
        bounds = np.column_stack([self._starts, self._starts + self.alive]).ravel()
        sums = np.add.reduceat(np.pad(self._hp, (0, 1)), bounds, dtype=self._hp.dtype)
        return np.where(self.alive > 0, sums[::2], 0)

    def take_paired(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each blow on a different warrior.

        Scattered blows leave a troop in random order, so its last warriors are as good as any.
        Only a troop whose last have been singled out before needs shuffling.
        """
        spared = self.alive[troops] - blows
        if (ordered := troops[~self._is_shuffled[troops] & (spared > 0)]).size:
            self._shuffle(np.sort(ordered))
        self._is_shuffled[troops] &= spared == 0
        damage = self._roll(pairings, blows, self._tables.face_counts)
        self.alive[troops] = spared + self._bury(self._starts[troops] + spared, blows, damage)

    def take_scattered(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each harmful blow on any one living warrior, picked independently."""
        self._scatter(troops, blows, pairings)
        self.alive[troops] = self._bury(self._starts[troops], self.alive[troops])

    def take_arrows(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """The same before any melee. Most troops are hit, so all the dead go in one sweep."""
        self._scatter(troops, blows, pairings)
        living = np.flatnonzero(self._hp > 0)
        ends = living.searchsorted(self._starts + self.alive)
        self._hp, self.alive = self._hp.take(living, mode="wrap"), steps(ends)
        self._starts = ends - self.alive

    def _scatter(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        targets = pick_in_ranges(self._starts[troops], self.alive[troops], blows, self._rng)
        np.subtract.at(self._hp, targets, self._roll(pairings, blows, self._tables.harmful_counts))

    def _roll(self, pairings: Ints, blows: Ints, faces: Ints) -> Ints:
        rolls = pick_in_ranges(pairings * self._faces.shape[1], faces[pairings], blows, self._rng)
        # None is out of bounds, and this mode is the fastest.
        return self._faces.take(rolls, mode="wrap")

    def _bury(self, starts: Ints, lengths: Ints, damage: Ints | int = 0) -> Ints:
        """Moves the living of each stretch to its start, and counts them."""
        places = _places(starts, lengths)
        hp = self._hp.take(places, mode="wrap") - damage
        living = np.flatnonzero(hp > 0)
        survivors = steps(living.searchsorted(lengths.cumsum()))
        self._hp[_places(starts, survivors)] = hp.take(living, mode="wrap")
        return survivors

    def _shuffle(self, troops: Ints) -> None:
        alive = self.alive[troops]
        places = _places(self._starts[troops], alive)
        lots = self._rng.integers(_LOTS, size=len(places)) + (troops * _LOTS).repeat(alive)
        # Sorting the lots with the hit points as their last bits is far faster than `argsort`.
        self._hp[places] = np.sort(lots << _HP_BITS | self._hp[places]) & (2**_HP_BITS - 1)


def _places(starts: Ints, lengths: Ints) -> Ints:
    """The stretches' places, one stretch after another."""
    places: Ints = (starts + lengths - lengths.cumsum()).repeat(lengths)
    places += np.arange(len(places))
    return places
