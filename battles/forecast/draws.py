"""Random counts for many battles at once, a row each."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_LONGEST_SHORT = 1000
#: The bits of a fraction, its type, and the type of its product with a length.
_SHORT, _LONG = (16, "uint16", "int32"), (32, "uint32", "int64")


def row_sums(counts: Ints) -> Ints:
    """Several times faster than `sum(axis=-1)` on many short rows."""
    sums: Ints = np.einsum("...j->...", counts)
    return sums


def steps(running_total: Ints) -> Ints:
    """The inverse of `cumsum`."""
    found = running_total.copy()
    found[1:] -= running_total[:-1]
    return found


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
    if counts.shape[1] == 1:
        return picks[:, None] * (counts > 0)
    totals = row_sums(counts)
    return rng.multinomial(picks * (totals > 0), counts / np.maximum(totals, 1)[:, None])


def pick_in_ranges(starts: Ints, lengths: Ints, picks: Ints, rng: Generator) -> Ints:
    """So many whole numbers from each range. `rng.integers` is far slower on varying ranges.

    Each is a random fraction times its range's length, in fixed point. A short range takes a
    fraction of 16 bits, which is twice as fast and puts each chance within 1/65,536 of the truth.
    """
    bits, fraction, kind = _SHORT if lengths.max() <= _LONGEST_SHORT else _LONG
    numbers: Ints = lengths.astype(kind).repeat(picks)
    raw = rng.bit_generator.random_raw(len(numbers) * bits // 64 + 1)
    numbers *= raw.view(fraction)[: len(numbers)]
    numbers >>= bits
    numbers += starts.astype(kind).repeat(picks)
    return numbers
