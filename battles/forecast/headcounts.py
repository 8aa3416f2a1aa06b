"""Vast troops, as counts of like warriors. For those of ordinary size `warriors` is faster.

A headcount is the living warriors of a troop by hit points: `[0, 2, 0, 5]` is two warriors with 1
and five with 3. Warriors with equal hit points are interchangeable, so this loses nothing, and a
million take no more room than ten.
"""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import (
    Floats,
    Ints,
    occupied,
    pick_distinct,
    pick_in_ranges,
    row_sums,
    steps,
)

#: The most blows that a warrior takes on average in one shower. It bounds the tables' size.
_HEAVIEST_SHOWER = 8
#: How many standard deviations short of the blows left a shower aims.
SHORTFALL = 3
#: About how many dice are rolled together: few enough for their arrays to stay in the cache.
_HANDFUL = 8_000


def dice_limit(most_hp: int) -> int:
    """Up to this many scattered blows on a troop, single dice are cheaper than a shower."""
    return 200 + 4 * most_hp**2


def cells(most_hp: int) -> int:
    """About how many array cells a shower on one troop takes."""
    return (most_hp + 1) * (most_hp + 40)


class Headcounts:
    """A row for each troop. It takes blows as `Warriors` does."""

    def __init__(self, counts: Ints, full_hp: Ints, tables: BlowTables, rng: Generator) -> None:
        self.alive = counts.flatten()
        self._tables, self._rng = tables, rng
        self._heads = np.zeros((counts.size, full_hp.max() + 1), dtype=np.int64)
        self._heads[np.arange(counts.size), np.tile(full_hp, len(counts))] = self.alive

    @property
    def hp(self) -> Ints:
        return self._heads @ np.arange(self._heads.shape[1])

    def take_paired(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        heads = self._heads.take(troops, axis=0)
        struck = pick_distinct(heads, blows, self._rng)
        rows, hp = occupied(struck)
        odds = self._tables.odds.take(pairings[rows], axis=0)
        wounded = _wounded(heads.shape, rows, hp, struck[rows, hp], odds, self._rng)
        self._store(troops, _buried(heads - struck + wounded))

    def take_scattered(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        heads, tables, rng = self._heads.take(troops, axis=0), self._tables, self._rng
        while (rows := np.flatnonzero(blows > dice_limit(heads.shape[1] - 1))).size:
            heads[rows], blows[rows] = _shower(
                heads[rows], blows[rows], pairings[rows], tables, rng
            )
        for some in _handfuls(blows):
            heads[some] = _roll_dice(heads[some], blows[some], pairings[some], tables, rng)
        self._store(troops, heads)

    take_arrows = take_scattered

    def _store(self, troops: Ints, heads: Ints) -> None:
        self._heads[troops] = heads
        self.alive[troops] = row_sums(heads)


def _shower(
    heads: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> tuple[Ints, Ints]:
    """Land most of the harmful blows without rolling them one by one; also return those left.

    Give every warrior an independent Poisson number of blows. Whatever their total turns out to
    be, they then lie exactly as that many independent picks would. Independent warriors can be
    drawn as counts, so aim a little short, and call off a shower that overshoots.
    """
    alive = row_sums(heads)
    rates = np.minimum((blows - SHORTFALL * np.sqrt(blows)) / alive, _HEAVIEST_SHOWER)
    by_hits = rng.multinomial(heads, _poisson_odds(rates)[:, None, :])
    landed = np.einsum("ijk,k->i", by_hits, np.arange(by_hits.shape[2]))
    overshot = landed > blows

    rows, hp, hits = occupied(by_hits)
    distinct, numbers = np.unique(pairings, return_inverse=True)
    sums = np.array([tables.odds_of_several(each, hits.max(), hp.max()) for each in distinct])
    odds = sums[numbers[rows], hits]
    after = _buried(_wounded(heads.shape, rows, hp, by_hits[rows, hp, hits], odds, rng))
    after[overshot], landed[overshot] = heads[overshot], 0
    # The blows land together, so some of those left fall on warriors who have just died.
    return after, rng.binomial(blows - landed, row_sums(after) / alive)


def _poisson_odds(rates: Floats) -> Floats:
    """A row for each rate, cut where the rest is too small for a float to tell from nothing."""
    hits = np.arange(1, int(rates.max() + 10 * np.sqrt(rates.max())) + 10)
    ratios = np.column_stack([np.exp(-rates), rates[:, None] / hits])
    return ratios.cumprod(axis=1)


def _handfuls(blows: Ints) -> list[slice]:
    """Stretches of rows that between them hold every blow, and each at least one."""
    rolled = blows.cumsum()
    starts = rolled.searchsorted(np.arange(0, rolled[-1], _HANDFUL), side="right").tolist()
    return [slice(start, end) for start, end in pairwise([*starts, len(blows)]) if start < end]


def _roll_dice(
    heads: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> Ints:
    """Land harmful blows one by one. The cost follows the blows, not the number of warriors."""
    # The warriors are numbered through all the rows, cell after cell.
    alive = row_sums(heads)
    targets = pick_in_ranges(alive.cumsum() - alive, alive, blows, rng)
    targets.sort()
    faces = pick_in_ranges(
        pairings * tables.faces.shape[1], tables.harmful_counts[pairings], blows, rng
    )

    # Sorting has put each warrior's blows side by side.
    last_blows = np.flatnonzero(np.append(targets[:-1] != targets[1:], True))
    damage = steps(tables.faces.take(faces).cumsum().take(last_blows))
    cells = np.flatnonzero(heads > 0)
    struck = steps(targets.take(last_blows).searchsorted(heads.take(cells).cumsum()))

    hp = (cells % heads.shape[1]).repeat(struck)
    change = np.bincount(cells.repeat(struck) - np.minimum(damage, hp), minlength=heads.size)
    change[cells] -= struck
    return _buried(heads + change.reshape(heads.shape))


def _wounded(
    shape: tuple[int, ...], rows: Ints, hp: Ints, warriors: Ints, odds: Floats, rng: Generator
) -> Ints:
    """The headcounts that groups of like warriors form, once each takes damage by its odds."""
    by_damage = rng.multinomial(warriors, odds)
    hp_left = np.maximum(np.arange(shape[1])[:, None] - np.arange(odds.shape[1]), 0)
    cells = hp_left.take(hp, axis=0) + (rows * shape[1])[:, None]
    heads = np.zeros(shape, dtype=np.int64)
    np.add.at(heads.ravel(), cells.ravel(), by_damage.ravel())
    return heads


def _buried(heads: Ints) -> Ints:
    heads[:, 0] = 0
    return heads
