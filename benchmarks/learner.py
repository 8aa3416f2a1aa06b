"""The coach's network in floating point, and the gradient descent that fits it."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from benchmarks.self_play import Floats, Rows
from rules.cards.coach.network import PRECISION

HIDDEN_SIZES = (192, 32)
BATCH = 512
WEIGHT_DECAY = 0.05
#: Games are played, and weights shipped, from a moving average over about this many steps.
AVERAGED_STEPS = 100


class Learner:
    """A layer is a matrix whose first row holds the biases."""

    def __init__(self, runs: Sequence[int], sample: Rows, rng: np.random.Generator) -> None:
        self._rng = rng
        self._mixing, self._offset = _conditioning(runs, sample)
        sizes = (sample.shape[1], *HIDDEN_SIZES, 1)
        self._layers: list[Floats] = [
            rng.normal(0, 0.7 / np.sqrt(inputs), (inputs + 1, outputs)).astype(np.float32)
            for inputs, outputs in pairwise(sizes)
        ]
        self._average = [layer.copy() for layer in self._layers]
        self._momentum = [np.zeros_like(layer) for layer in self._layers]
        self._variance = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def estimate(self, rows: Rows) -> Floats:
        return logistic(log_odds_of(self._for_features(self._average), rows))

    def train(self, rows: Rows, targets: Floats, steps: int, rate: float) -> None:
        """Lower the cross-entropy on random batches."""
        for _ in range(steps):
            batch = self._rng.integers(len(rows), size=BATCH)
            inputs = rows[batch].astype(np.float32) @ self._mixing - self._offset
            *values, log_odds = _forward(self._layers, inputs)
            error = ((logistic(log_odds) - targets[batch]) / BATCH)[:, None]
            self._steps += 1
            for depth in reversed(range(len(self._layers))):
                gradient = np.vstack([error.sum(axis=0), values[depth].T @ error])
                if depth:
                    error = (error @ self._layers[depth][1:].T) * (values[depth] > 0)
                self._descend(depth, gradient, rate)

    def rounded(self) -> list[Floats]:
        """The layers at the precision in which they are shipped."""
        unit = 2**PRECISION
        return [np.rint(layer * unit) / unit for layer in self._for_features(self._average)]

    def _descend(self, depth: int, gradient: Floats, rate: float) -> None:
        """One step of AdamW."""
        layer, momentum, variance = (
            self._layers[depth],
            self._momentum[depth],
            self._variance[depth],
        )
        momentum += 0.1 * (gradient - momentum)
        variance += 0.01 * (gradient * gradient - variance)
        # The floor keeps idle weights from decaying into denormal numbers, which are very slow.
        np.maximum(variance, 1e-16, out=variance)
        spread = np.sqrt(variance / (1 - 0.99**self._steps))
        layer -= rate * (momentum / spread + WEIGHT_DECAY * layer)
        self._average[depth] += (layer - self._average[depth]) / min(self._steps, AVERAGED_STEPS)

    def _for_features(self, layers: list[Floats]) -> list[Floats]:
        """The same network with the conditioning folded into its first layer."""
        biases, weights = layers[0][0], layers[0][1:]
        return [np.vstack([biases - self._offset @ weights, self._mixing @ weights]), *layers[1:]]


def _conditioning(runs: Sequence[int], sample: Rows) -> tuple[Floats, Floats]:
    """A linear map to inputs that are easier to learn from.

    Within a run, "how many are 7" becomes "how many are 7 or more", so that what is learnt about
    one value carries over to its neighbours. Each input is then centred and scaled.
    """
    mixing = np.eye(sample.shape[1], dtype=np.float32)
    start = 0
    for length in runs:
        mixing[start : start + length, start : start + length] = np.tri(length)
        start += length
    mixing /= (sample @ mixing).std(axis=0) + 0.5
    return mixing, (sample @ mixing).mean(axis=0)


def log_odds_of(layers: list[Floats], rows: Rows) -> Floats:
    return _forward(layers, rows.astype(np.float32))[-1]


def _forward(layers: list[Floats], inputs: Floats) -> list[Floats]:
    """The input of each layer, and last the log-odds."""
    values = [inputs]
    for layer in layers[:-1]:
        values.append(np.maximum(values[-1] @ layer[1:] + layer[0], 0))
    return [*values, (values[-1] @ layers[-1][1:] + layers[-1][0])[:, 0]]


def logistic(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float32)
