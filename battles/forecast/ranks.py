"""Large armies, as counts of like warriors. For small ones `rosters` is faster.

A rank is the living warriors of one type in one battle, counted by hit points: `[0, 2, 0, 5]` is
two warriors with 1 and five with 3. Warriors with equal hit points are interchangeable, so this
loses nothing, and a million take no more room than ten.
"""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import Floats, Ints, occupied, pick_distinct, pick_in_ranges, row_sums

#: The most blows that a warrior takes on average in one shower. It bounds the tables' size.
HEAVIEST_SHOWER = 8
#: How many standard deviations short of the blows left a shower aims.
SHORTFALL = 3
#: About how many dice are rolled together: few enough for their arrays to stay in the cache.
_HANDFUL = 8_000


def dice_limit(most_hp: int) -> int:
    """Up to this many scattered blows on a rank, single dice are cheaper than a shower."""
    return 200 + 4 * most_hp**2


class Ranks:
    """A rank for each of the troops. A blow's pairing is its row in the `BlowTables`."""

    def __init__(self, counts: Ints, full_hp: Ints, tables: BlowTables, rng: Generator) -> None:
        self.alive = counts.copy()
        self._counts, self._tables, self._rng = counts, tables, rng
        self._ranks = np.zeros((len(counts), full_hp.max() + 1), dtype=np.int64)
        self._ranks[np.arange(len(counts)), full_hp] = counts

    @property
    def hp(self) -> Ints:
        return self._ranks @ np.arange(self._ranks.shape[1])

    def take_arrows(self, arrows: Ints, pairings: Ints) -> None:
        """So many on each of the troops, each on any warrior who began the battle."""
        on_living = self._rng.binomial(arrows, self.alive / np.maximum(self._counts, 1))
        if (troops := np.flatnonzero(on_living > 0)).size:
            self.take_scattered(troops, on_living[troops], pairings[troops])

    def take_paired(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each blow on a different warrior."""
        ranks = self._ranks.take(troops, axis=0)
        struck = pick_distinct(ranks, blows, self._rng)
        rows, hp = occupied(struck)
        odds = self._tables.odds.take(pairings[rows], axis=0)
        wounded = _wounded(ranks.shape, rows, hp, struck[rows, hp], odds, self._rng)
        self._store(troops, _buried(ranks - struck + wounded))

    def take_scattered(self, troops: Ints, blows: Ints, pairings: Ints) -> None:
        """Each blow on any one living warrior, picked independently."""
        ranks, tables, rng = self._ranks.take(troops, axis=0), self._tables, self._rng
        blows = rng.binomial(blows, 1 - tables.odds[pairings, 0])
        while (rows := np.flatnonzero(blows > dice_limit(ranks.shape[1] - 1))).size:
            ranks[rows], blows[rows] = _shower(
                ranks[rows], blows[rows], pairings[rows], tables, rng
            )
        for some in _handfuls(blows):
            ranks[some] = _roll_dice(ranks[some], blows[some], pairings[some], tables, rng)
        self._store(troops, ranks)

    def _store(self, troops: Ints, ranks: Ints) -> None:
        self._ranks[troops] = ranks
        self.alive[troops] = row_sums(ranks)


def _shower(
    ranks: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> tuple[Ints, Ints]:
    """Land most of the harmful blows without rolling them one by one; also return those left.

    Give every warrior an independent Poisson number of blows. Whatever their total turns out to
    be, they then lie exactly as that many independent picks would. Independent warriors can be
    drawn as counts, so aim a little short, and call off a shower that overshoots.
    """
    alive = row_sums(ranks)
    rates = np.minimum((blows - SHORTFALL * np.sqrt(blows)) / alive, HEAVIEST_SHOWER)
    by_hits = rng.multinomial(ranks, _poisson_odds(rates)[:, None, :])
    landed = np.einsum("ijk,k->i", by_hits, np.arange(by_hits.shape[2]))
    overshot = landed > blows

    rows, hp, hits = occupied(by_hits)
    distinct, numbers = np.unique(pairings, return_inverse=True)
    sums = np.array([tables.odds_of_several(each, hits.max(), hp.max()) for each in distinct])
    odds = sums[numbers[rows], hits]
    after = _buried(_wounded(ranks.shape, rows, hp, by_hits[rows, hp, hits], odds, rng))
    after[overshot], landed[overshot] = ranks[overshot], 0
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
    ranks: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> Ints:
    """Land harmful blows one by one. The cost follows the blows, not the size of the ranks."""
    # The warriors are numbered through all the ranks, cell after cell.
    alive = row_sums(ranks)
    targets = pick_in_ranges(alive.cumsum() - alive, alive, blows, rng)
    targets.sort()
    faces = pick_in_ranges(
        pairings * tables.faces.shape[1], tables.harmful_counts[pairings], blows, rng
    )

    # Sorting has put each warrior's blows side by side.
    last_blows = np.flatnonzero(np.append(targets[:-1] != targets[1:], True))
    damage = _steps(tables.faces.take(faces).cumsum().take(last_blows))
    cells = np.flatnonzero(ranks > 0)
    struck = _steps(targets.take(last_blows).searchsorted(ranks.take(cells).cumsum()))

    hp = (cells % ranks.shape[1]).repeat(struck)
    change = np.bincount(cells.repeat(struck) - np.minimum(damage, hp), minlength=ranks.size)
    change[cells] -= struck
    return _buried(ranks + change.reshape(ranks.shape))


def _steps(running_total: Ints) -> Ints:
    """The inverse of `cumsum`."""
    steps = running_total.copy()
    steps[1:] -= running_total[:-1]
    return steps


def _wounded(
    shape: tuple[int, ...], rows: Ints, hp: Ints, warriors: Ints, odds: Floats, rng: Generator
) -> Ints:
    """The ranks that groups of like warriors form after each takes damage by its group's odds."""
    by_damage = rng.multinomial(warriors, odds)
    hp_left = np.maximum(np.arange(shape[1])[:, None] - np.arange(odds.shape[1]), 0)
    cells = hp_left.take(hp, axis=0) + (rows * shape[1])[:, None]
    ranks = np.zeros(shape, dtype=np.int64)
    np.add.at(ranks.ravel(), cells.ravel(), by_damage.ravel())
    return ranks


def _buried(ranks: Ints) -> Ints:
    ranks[:, 0] = 0
    return ranks
