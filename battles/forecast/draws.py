"""Random counts for many battles at once, a row each."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Ints = NDArray[np.int64]
SmallInts = NDArray[np.int16]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


def row_sums(counts: NDArray[np.signedinteger]) -> Ints:
    """Several times faster than `sum(axis=1)` on many short rows."""
    sums: Ints = np.einsum("ij->i", counts)
    return sums


def occupied(counts: Ints) -> tuple[Ints, ...]:
    """`np.nonzero`, which is several times faster on a flat array of flags."""
    return np.unravel_index(np.flatnonzero(counts > 0), counts.shape)


def pick_distinct(counts: Ints, picks: Ints, rng: Generator) -> Ints:
    """How many picks without replacement fall in each column: a multivariate hypergeometric."""
    picked = np.minimum(counts, picks[:, None])
    # That is the answer already where a row has one occupied column, or all of it is picked.
    if (open_rows := np.flatnonzero(row_sums(picked) > picks)).size:
        picked[open_rows] = _pick_by_halves(counts[open_rows], picks[open_rows], rng)
    return picked


def _pick_by_halves(counts: Ints, picks: Ints, rng: Generator) -> Ints:
    """NumPy's own takes one row a call. Here neighbouring columns are pooled, the picks are shared
    among the pools, and each pool is split again, so that 100 columns take 7 calls.
    """
    if counts.shape[1] == 1:
        return picks[:, None]
    evens = counts[:, 0::2]
    odds = np.zeros_like(evens)
    odds[:, : counts.shape[1] // 2] = counts[:, 1::2]
    pooled = _pick_by_halves(evens + odds, picks, rng)
    from_evens = np.minimum(evens, pooled)
    # Most splits can go only one way, and need no draw.
    uncertain = from_evens > np.maximum(pooled - odds, 0)
    if uncertain.any():
        from_evens[uncertain] = rng.hypergeometric(
            evens[uncertain], odds[uncertain], pooled[uncertain]
        )
    picked = np.empty_like(counts)
    picked[:, 0::2] = from_evens
    picked[:, 1::2] = (pooled - from_evens)[:, : counts.shape[1] // 2]
    return picked


def pick_freely(counts: Ints, picks: Ints, rng: Generator) -> Ints:
    """How many independent picks fall in each column. An empty row takes none."""
    totals = row_sums(counts)
    return rng.multinomial(picks * (totals > 0), counts / np.maximum(totals, 1)[:, None])


def pick_in_ranges(starts: Ints, lengths: Ints, picks: Ints, rng: Generator) -> Ints:
    """So many whole numbers from each range. `rng.integers` is far slower on varying ranges."""
    offsets = rng.random(picks.sum())
    offsets *= lengths.astype(np.float64).repeat(picks)
    numbers: Ints = offsets.astype(np.int64)
    numbers += starts.repeat(picks)
    return numbers


def pick_flag(flags: Flags, rng: Generator) -> Ints:
    """The column of one of each row's set flags, all equally likely."""
    columns: Ints = np.where(flags, rng.random(flags.shape), -1).argmax(axis=1)
    return columns
