"""One side of a batch of Tactical battles: the counterpart of `rules.war.field.FieldArmy`."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import (
    Flags,
    Ints,
    occupied,
    pick_distinct,
    pick_flag,
    pick_freely,
    row_sums,
)
from battles.forecast.wounds import land_paired, land_scattered
from rules.war import Army

#: Fills a line after its last type.
NOBODY = -1

_Landing = Callable[[Ints, Ints, Ints, BlowTables, Generator], Ints]


class ArmyBatch:
    """Types are numbered as in `army.troops`. A `runs` argument lists the battles to act in."""

    def __init__(self, army: Army, tables: BlowTables, batch: int, rng: Generator) -> None:
        units = [unit for unit, _ in army.troops]
        self.counts = np.array([count for _, count in army.troops])
        self.ranged = np.array([unit.ranged for unit in units])
        #: The living warriors, by battle and type.
        self.alive = np.tile(self.counts, (batch, 1))
        self.blows_taken = 0
        self._line = np.array([units.index(unit) for unit in army.line], dtype=np.int64)
        self._tables = tables
        self._rng = rng
        hp = [unit.hp for unit in units]
        fresh = np.zeros((len(units), max(hp) + 1), dtype=np.int64)
        fresh[range(len(units)), hp] = self.counts
        # A rank for each cell of `alive`.
        self._ranks = np.tile(fresh, (batch, 1))

    @property
    def hp(self) -> Ints:
        by_rank = self._ranks @ np.arange(self._ranks.shape[1])
        return row_sums(by_rank.reshape(self.alive.shape))

    @property
    def flees(self) -> Flags:
        fleeing: Flags = 2 * row_sums(self.alive) < self.counts.sum()
        return fleeing

    def line_up(self, places: int) -> Ints:
        """The living melee types in their order, by place and battle."""
        living = self.alive[:, self._line] > 0
        runs, old_places = np.nonzero(living)
        lines = np.full((places, len(living)), NOBODY)
        lines[living.cumsum(axis=1)[runs, old_places] - 1, runs] = self._line[old_places]
        return lines

    def unopposed_targets(self, runs: Ints, archers_first: Flags) -> Flags:
        """The types that an unopposed strike falls on: a melee type, or all the ranged ones."""
        living = self.alive[runs] > 0
        archers = living & self.ranged
        has_archers = archers.any(axis=1)
        # Each melee type is a choice, and the archers together are one more, the last.
        choices = np.column_stack([living & ~self.ranged, has_archers])
        chosen = pick_flag(choices, self._rng)
        on_archers = (chosen == len(self.counts)) | (archers_first & has_archers)
        return np.where(on_archers[:, None], archers, self.only(chosen))

    def only(self, types: Ints) -> Flags:
        """Targets of one type in each battle."""
        targets: Flags = types[:, None] == np.arange(len(self.counts))
        return targets

    def take_arrows(self, striker: int, arrows: int) -> None:
        """One ranged type's share of the volley, in every battle."""
        batch = len(self.alive)
        aimed = self._rng.multinomial(arrows, self.counts / self.counts.sum(), size=batch)
        self.blows_taken += arrows * batch
        # All arrows land together, so those whom another type has just shot dead draw theirs too.
        on_living = self._rng.binomial(aimed, self.alive / self.counts)
        self._land(land_scattered, np.arange(batch), np.full(batch, striker), on_living)

    def take_melee(self, runs: Ints, strikers: Ints, warriors: Ints, targets: Flags) -> None:
        """The paired warriors strike; then those with no partner strike the survivors."""
        opponents = self.alive[runs] * targets
        pairs = np.minimum(warriors, row_sums(opponents))
        self._land(land_paired, runs, strikers, pick_distinct(opponents, pairs, self._rng))
        self.blows_taken += int(pairs.sum())

        if (spare := np.flatnonzero(warriors > pairs)).size:
            survivors = self.alive[runs[spare]] * targets[spare]
            blows = pick_freely(survivors, (warriors - pairs)[spare], self._rng)
            self._land(land_scattered, runs[spare], strikers[spare], blows)
            self.blows_taken += int(blows.sum())

    def _land(self, landing: _Landing, runs: Ints, strikers: Ints, blows: Ints) -> None:
        """`blows` has a row for each of the runs and a column for each type."""
        rows, types = occupied(blows)
        if not rows.size:
            return
        cells = runs[rows] * len(self.counts) + types
        pairings = strikers[rows] * len(self.counts) + types
        before = self._ranks.take(cells, axis=0)
        after = landing(before, blows[rows, types], pairings, self._tables, self._rng)
        self._ranks[cells] = after
        self.alive.put(cells, row_sums(after))
