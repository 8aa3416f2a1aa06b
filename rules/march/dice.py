"""Dice that fall the same way on every machine and in every version of Python."""

from bisect import bisect
from collections.abc import Sequence
from hashlib import sha256
from itertools import accumulate
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")


class Dice(Random):
    """Python promises to keep only `random()` as it is, so every other draw is made from that.

    >>> Dice("a run", "a card").sample(range(10), 3)
    [3, 0, 2]
    """

    def __init__(self, *causes: object) -> None:
        super().__init__(int.from_bytes(sha256("/".join(map(str, causes)).encode()).digest()))

    def choice(self, seq: Sequence[T]) -> T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def choices(self, population: Any, weights: Any = None, *, k: int = 1) -> list[Any]:  # type: ignore[override]
        if weights is None:
            return [self.choice(population) for _ in range(k)]
        ends = list(accumulate(weights))
        return [population[bisect(ends, self.random() * ends[-1])] for _ in range(k)]

    def sample(self, population: Sequence[T], k: int) -> list[T]:  # type: ignore[override]
        return sorted(population, key=lambda _: self.random())[:k]

    def shuffled(self, population: Sequence[T]) -> tuple[T, ...]:
        return tuple(self.sample(population, len(population)))
