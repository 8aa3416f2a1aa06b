"""Plans against plans: the counterpart of `rules.war.fronts`."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats, Ints, row_sums
from battles.forecast.tactical import fight_rows
from fronts.forecast.plans import ARMORED, BASIC, Plans
from rules.war import Unit
from rules.war.blows import blow_table

#: With this slope `tanh` stays within 0.01 of the normal distribution's curve.
_NORMAL_SLOPE = 0.851


class Referee:
    """A result is 1 if the first side won, -1 if it lost and 0 in a draw."""

    def __init__(self, units: Sequence[Unit], rng: Generator) -> None:
        self.rng = rng
        self._dice = {
            BASIC: _Dice([[unit.rolls for _ in units] for unit in units]),
            ARMORED: _Dice([[blow_table(unit, target) for target in units] for unit in units]),
        }

    def fight(self, first: Plans, second: Plans) -> Ints:
        """The results of a war between each two plans that share a row."""
        fronts = self.fight_tactical(first, second)
        for front, dice in self._dice.items():
            ours, theirs = first.counts[:, front], second.counts[:, front]
            lead = dice.roll(ours, theirs, self.rng) - dice.roll(theirs, ours, self.rng)
            fronts += _unless_empty(np.sign(lead), row_sums(ours), row_sums(theirs)).astype(int)
        return np.sign(fronts)

    def tactical_edges(self, first: Plans, second: Plans, runs: int = 1) -> Floats:
        """The mean result on the Tactical front of each first plan against each second."""
        rows, columns, _ = np.indices((len(first), len(second), runs)).reshape(3, -1)
        results = self.fight_tactical(first[rows], second[columns])
        edges: Floats = results.reshape(len(first), len(second), runs).mean(axis=2)
        return edges

    def summed_edges(self, front: int, first: Plans, second: Plans) -> Floats:
        """The same for a Basic or Armored front, taking its sums of dice as normal."""
        ours, theirs = first.counts[:, front], second.counts[:, front]
        dealt, our_variance = self._dice[front].moments(ours, theirs)
        taken, their_variance = self._dice[front].moments(theirs, ours)
        spread = np.sqrt(our_variance + their_variance.T + 0.1)
        edges = np.tanh(_NORMAL_SLOPE * (dealt - taken.T) / spread)
        return _unless_empty(edges, row_sums(ours)[:, None], row_sums(theirs))

    def edges(self, first: Plans, second: Plans, tactical: Floats) -> Floats:
        """The mean result of the whole war, given those on the Tactical front."""
        basic, armored = (self.summed_edges(front, first, second) for front in self._dice)
        return majority(basic, armored, tactical)

    def fight_tactical(self, first: Plans, second: Plans) -> Ints:
        ours, theirs = first.tactical, second.tactical
        our_sizes, their_sizes = row_sums(ours.counts), row_sums(theirs.counts)
        results: Ints = np.sign(our_sizes - their_sizes)
        fought = np.flatnonzero(our_sizes * their_sizes)
        battles = fight_rows(ours[fought], theirs[fought], self.rng)
        results[fought] = battles.attacker.won.astype(np.int64) - battles.defender.won
        return results


def majority(basic: Floats, armored: Floats, tactical: Floats) -> Floats:
    """The mean result of a war, from those of its three independent fronts."""
    return (basic + armored + tactical - basic * armored * tactical) / 2


class _Dice:
    """The blows of a summed battle, in which each warrior strikes an enemy picked at random."""

    def __init__(self, tables: Sequence[Sequence[Sequence[int]]]) -> None:
        self._faces = np.unique([blow for row in tables for table in row for blow in table])
        #: By striker, target and face.
        self._odds = np.array(
            [[np.equal.outer(table, self._faces).mean(axis=0) for table in row] for row in tables]
        )

    def roll(self, strikers: Ints, targets: Ints, rng: Generator) -> Ints:
        """The damage of each army against the one in the same row."""
        # Rounding must not lift a certain face's chance above 1.
        odds = np.minimum(_shares(targets) @ self._odds, 1)
        damage: Ints = rng.multinomial(strikers.T, odds).sum(axis=0) @ self._faces
        return damage

    def moments(self, strikers: Ints, targets: Ints) -> tuple[Floats, Floats]:
        """The mean and the variance of the damage of each army against each."""
        mean, square = (self._odds @ self._faces**power @ _shares(targets).T for power in (1, 2))
        counts = strikers.astype(np.float64)
        return counts @ mean, counts @ (square - mean**2)


def _shares(counts: Ints) -> Floats:
    return counts / np.maximum(row_sums(counts), 1)[:, None]


def _unless_empty(results: Ints | Floats, our_sizes: Ints, their_sizes: Ints) -> Floats:
    """An empty front is lost to any warrior, and two empty ones draw."""
    return np.where(our_sizes * their_sizes > 0, results, np.sign(our_sizes - their_sizes))
