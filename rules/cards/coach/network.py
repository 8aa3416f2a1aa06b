"""A small neural network in whole numbers, so that every machine gives the same answer."""

from collections.abc import Sequence
from itertools import compress
from math import tanh
from operator import mul
from struct import Struct

#: Weights, and the values passed between layers, are whole multiples of 1 / 2**PRECISION.
PRECISION = 10

_LANE_BITS = 32
#: Added to every sum, so that a negative one doesn't borrow from the lane next to it.
_ZERO = 1 << (_LANE_BITS - 1)


class _Layer:
    """An input's weights lie side by side in one long integer, 32 bits to each output.

    One multiplication then applies them all, several times faster than a loop in Python can.
    """

    def __init__(self, text: str, input_precision: int) -> None:
        biases, *rows = ([int(word) for word in line.split()] for line in text.splitlines())
        self._start = _pack([_ZERO + (bias << input_precision) for bias in biases])
        self._rows = [_pack(row) for row in rows]
        self._lanes = Struct(f"<{len(biases)}I")
        self._shift = input_precision

    def _sums(self, inputs: Sequence[int]) -> tuple[int, ...]:
        products = map(mul, filter(None, inputs), compress(self._rows, inputs))
        packed: int = sum(products, self._start)
        return self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))

    def linear(self, inputs: Sequence[int]) -> list[int]:
        return [(total - _ZERO) >> self._shift for total in self._sums(inputs)]

    def rectified(self, inputs: Sequence[int]) -> list[int]:
        shift = self._shift
        return [(total - _ZERO) >> shift if total > _ZERO else 0 for total in self._sums(inputs)]


def _pack(numbers: Sequence[int]) -> int:
    return sum(number << (_LANE_BITS * lane) for lane, number in enumerate(numbers))


class Network:
    """Each layer is text: a line of biases, then a line of weights for each input."""

    def __init__(self, layers: Sequence[str]) -> None:
        first, *others = layers
        *self._hidden, self._output = _Layer(first, 0), *(_Layer(t, PRECISION) for t in others)

    def log_odds(self, features: Sequence[int]) -> float:
        for layer in self._hidden:
            features = layer.rectified(features)
        return self._output.linear(features)[0] / (1 << PRECISION)


def probability(log_odds: float) -> float:
    """The logistic function, in a form that can't overflow."""
    return (1 + tanh(log_odds / 2)) / 2
