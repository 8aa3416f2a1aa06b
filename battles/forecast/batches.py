"""One side of a batch of Tactical battles: the counterpart of `rules.war.field.FieldArmy`."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from battles.forecast.armies import Armies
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
from battles.forecast.ranks import Ranks
from battles.forecast.rosters import Rosters

#: Fills a line after its last type.
NOBODY = -1

_Landing = Callable[[Ints, Ints, Ints], None]


class ArmyBatch:
    """Types are numbered as in `armies.units`. A `runs` argument lists the battles to act in."""

    def __init__(
        self, armies: Armies, form: type[Rosters | Ranks], tables: BlowTables, rng: Generator
    ) -> None:
        full_hp = np.tile([unit.hp for unit in armies.units], len(armies))
        # Each type in each battle is one of the troops, numbered battle after battle.
        self._troops = form(armies.counts.ravel(), full_hp, tables, rng)
        #: The warriors at the start, by battle and type.
        self.counts = armies.counts
        self.ranged = np.array([unit.ranged for unit in armies.units])
        self.blows_taken = 0
        self._sizes = row_sums(armies.counts)
        self._lines = armies.lines
        self._rng = rng

    @property
    def alive(self) -> Ints:
        return self._troops.alive.reshape(self.counts.shape)

    @property
    def hp(self) -> Ints:
        return row_sums(self._troops.hp.reshape(self.counts.shape))

    @property
    def flees(self) -> Flags:
        fleeing: Flags = 2 * row_sums(self.alive) < self._sizes
        return fleeing

    def line_up(self, places: int) -> Ints:
        """The living melee types in their order, by place and battle."""
        living = np.take_along_axis(self.alive, self._lines, axis=1) > 0
        runs, old_places = np.nonzero(living)
        lines = np.full((places, len(living)), NOBODY)
        lines[living.cumsum(axis=1)[living] - 1, runs] = self._lines[runs, old_places]
        return lines

    def unopposed_targets(self, runs: Ints, archers_first: Flags) -> Flags:
        """The types that an unopposed strike falls on: a melee type, or all the ranged ones."""
        living = self.alive[runs] > 0
        archers = living & self.ranged
        has_archers = archers.any(axis=1)
        # Each melee type is a choice, and the archers together are one more, the last.
        choices = np.column_stack([living & ~self.ranged, has_archers])
        chosen = pick_flag(choices, self._rng)
        on_archers = (chosen == len(self.ranged)) | (archers_first & has_archers)
        return np.where(on_archers[:, None], archers, self.only(chosen))

    def only(self, types: Ints) -> Flags:
        """Targets of one type in each battle."""
        targets: Flags = types[:, None] == np.arange(len(self.ranged))
        return targets

    def take_arrows(self, striker: int, arrows: Ints) -> None:
        """One ranged type's share of the volley, in every battle."""
        types = len(self.ranged)
        # All arrows land together, so those whom another type has just shot dead draw theirs too.
        aimed = pick_freely(self.counts, arrows, self._rng)
        pairings = np.tile(striker * types + np.arange(types), len(arrows))
        self._troops.take_arrows(aimed.ravel(), pairings)
        self.blows_taken += int(arrows.sum())

    def take_melee(self, runs: Ints, strikers: Ints, warriors: Ints, targets: Flags) -> None:
        """The paired warriors strike; then those with no partner strike the survivors."""
        opponents = self.alive.take(runs, axis=0) * targets
        pairs = np.minimum(warriors, row_sums(opponents))
        blows = pick_distinct(opponents, pairs, self._rng)
        self._land(self._troops.take_paired, runs, strikers, blows)
        self.blows_taken += int(pairs.sum())

        if (spare := np.flatnonzero(warriors > pairs)).size:
            survivors = self.alive[runs[spare]] * targets[spare]
            blows = pick_freely(survivors, (warriors - pairs)[spare], self._rng)
            self._land(self._troops.take_scattered, runs[spare], strikers[spare], blows)
            self.blows_taken += int(blows.sum())

    def _land(self, landing: _Landing, runs: Ints, strikers: Ints, blows: Ints) -> None:
        """`blows` has a row for each of the runs and a column for each type."""
        rows, types = occupied(blows)
        if rows.size:
            troops = runs[rows] * len(self.ranged) + types
            landing(troops, blows[rows, types], strikers[rows] * len(self.ranged) + types)
