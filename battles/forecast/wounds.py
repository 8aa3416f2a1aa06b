"""Blows landing on ranks.

A rank is the living warriors of one type in one battle, counted by hit points: `[0, 2, 0, 5]` is
two warriors with 1 and five with 3. Warriors with equal hit points are interchangeable, so this
loses nothing, and a million take no more room than ten. Each function takes a rank a row, with
that row's number of blows and its pairing in the `BlowTables` tables, and returns the new ranks.
"""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from battles.forecast.blows import BlowTables
from battles.forecast.draws import Floats, Ints, occupied, pick_distinct, row_sums

#: The most blows that a warrior takes on average in one shower. It bounds the tables' size.
HEAVIEST_SHOWER = 8
#: How many standard deviations short of the blows left a shower aims.
SHORTFALL = 3
#: About how many dice are rolled together: few enough for their arrays to stay in the cache.
_HANDFUL = 8_000


def dice_limit(most_hp: int) -> int:
    """Up to this many scattered blows on a rank, single dice are cheaper than a shower."""
    return 200 + 4 * most_hp**2


def land_paired(
    ranks: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> Ints:
    """Each blow on a different warrior."""
    struck = pick_distinct(ranks, blows, rng)
    rows, hp = occupied(struck)
    odds = tables.odds.take(pairings[rows], axis=0)
    return _buried(ranks - struck + _wounded(ranks.shape, rows, hp, struck[rows, hp], odds, rng))


def land_scattered(
    ranks: Ints, blows: Ints, pairings: Ints, tables: BlowTables, rng: Generator
) -> Ints:
    """Each blow on any one warrior, picked independently."""
    ranks = ranks.copy()
    blows = rng.binomial(blows, 1 - tables.odds[pairings, 0])
    while (heavy := np.flatnonzero(blows > dice_limit(ranks.shape[1] - 1))).size:
        ranks[heavy], blows[heavy] = _shower(
            ranks[heavy], blows[heavy], pairings[heavy], tables, rng
        )
    for rows in _handfuls(blows):
        ranks[rows] = _roll_dice(ranks[rows], blows[rows], pairings[rows], tables, rng)
    return ranks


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
    targets = _uniform(alive.cumsum() - alive, alive, blows, rng)
    targets.sort()
    faces = _uniform(pairings * tables.faces.shape[1], tables.face_counts[pairings], blows, rng)

    # Sorting has put each warrior's blows side by side.
    last_blows = np.flatnonzero(np.append(targets[:-1] != targets[1:], True))
    damage = _steps(tables.faces.take(faces).cumsum().take(last_blows))
    cells = np.flatnonzero(ranks > 0)
    struck = _steps(targets.take(last_blows).searchsorted(ranks.take(cells).cumsum()))

    hp = (cells % ranks.shape[1]).repeat(struck)
    change = np.bincount(cells.repeat(struck) - np.minimum(damage, hp), minlength=ranks.size)
    change[cells] -= struck
    return _buried(ranks + change.reshape(ranks.shape))


def _uniform(starts: Ints, lengths: Ints, draws: Ints, rng: Generator) -> Ints:
    """So many whole numbers from each range. `rng.integers` is far slower on varying ranges."""
    offsets = rng.random(draws.sum())
    offsets *= lengths.astype(np.float64).repeat(draws)
    numbers: Ints = offsets.astype(np.int64)
    numbers += starts.repeat(draws)
    return numbers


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
