"""Exact odds of Basic and Armored battles: the counterpart of `rules.war.summed`.

An army's total is a sum of independent blows, so its distribution is their convolution, which a
Fourier transform turns into a product.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from battles.forecast.draws import Floats, Ints
from rules.war import Army, BattleRules
from rules.war.blows import blow_table
from rules.war.errors import EmptyArmyError

#: A tail of the distribution is cut off where it holds less than e to the minus this: 1e-13.
_TAIL = 30
#: Chances are rounded to so many places, which removes the transform's noise.
_PLACES = 9
#: A lead with more likely values than this is taken as normal.
WIDEST = 2**16
#: The constant of the Berry-Esseen bound for unlike terms (Shevtsova, 2010).
_BERRY_ESSEEN = 0.56


class Distribution(NamedTuple):
    #: Consecutive whole numbers, and the chance of each.
    values: Ints
    chances: Floats


class Shares(NamedTuple):
    wins: float
    draws: float
    defeats: float
    #: The most by which any of them is off: 0 unless the lead was taken as normal.
    error: float = 0


def shares(rules: BattleRules, attacker: Army, defender: Army) -> Shares:
    theirs = [
        (count, -faces, weights) for count, faces, weights in _dice(rules, defender, attacker)
    ]
    lead = _Dice.of([*_dice(rules, attacker, defender), *theirs])
    if 0 not in lead.likely:
        return Shares(float(lead.mean > 0), 0.0, float(lead.mean < 0))
    if len(lead.likely) > WIDEST:
        curve = NormalDist(lead.mean, sqrt(lead.moment(2)))
        defeats, wins = curve.cdf(-0.5), 1 - curve.cdf(0.5)
        # The draws lie between two points of the curve, and each may be off by the bound.
        error = 2 * _BERRY_ESSEEN * lead.moment(3) / curve.stdev**3
        return Shares(wins, 1 - wins - defeats, defeats, error)
    values, chances = lead.distribution()
    defeats, draws, wins = np.bincount(np.sign(values) + 1, chances, 3).round(_PLACES).tolist()
    return Shares(wins, draws, defeats)


#: So many warriors, the blows that each can deal, and a weight for each blow.
_Die = tuple[int, Ints, Ints]


def _dice(rules: BattleRules, army: Army, enemy: Army) -> list[_Die]:
    if not army.troops or not enemy.troops:
        raise EmptyArmyError
    if rules == BattleRules.BASIC:
        return [
            (count, np.array(unit.rolls), np.ones(len(unit.rolls), np.int64))
            for unit, count in army.troops
        ]
    if rules != BattleRules.ARMORED:
        raise ValueError(f"a {rules} battle is not decided by a sum")
    # Picking a target and rolling against it is one roll of a die that mixes the tables.
    targets, numbers = zip(*enemy.troops, strict=True)
    return [
        (
            count,
            np.array([blow for target in targets for blow in blow_table(unit, target)]),
            np.array(numbers).repeat(len(unit.rolls)),
        )
        for unit, count in army.troops
    ]


@dataclass(frozen=True)
class _Dice:
    """A sum of independent dice, with a row for each kind."""

    counts: Ints
    #: The chance of each face, from the die's least up.
    odds: Floats
    #: The sum if every die shows its least.
    least: int
    #: How far each face lies from its die's mean.
    deviations: Floats
    mean: float

    @classmethod
    def of(cls, dice: list[_Die]) -> "_Dice":
        counts = np.array([count for count, _, _ in dice])
        lowest = np.array([faces.min() for _, faces, _ in dice])
        rows = [np.bincount(faces - faces.min(), weights) for _, faces, weights in dice]
        odds = np.zeros((len(rows), max(map(len, rows))))
        for row, weights in zip(odds, rows, strict=True):
            row[: len(weights)] = weights / weights.sum()
        faces = np.arange(odds.shape[1])
        means, least = odds @ faces, int(counts @ lowest)
        deviations = abs(faces - means[:, None]) * (odds > 0)
        return cls(counts, odds, least, deviations, least + float(counts @ means))

    def moment(self, power: int) -> float:
        """The dice's absolute central moments together. The second is the sum's variance."""
        return float(self.counts @ (self.odds * self.deviations**power).sum(axis=1))

    @cached_property
    def likely(self) -> range:
        """The sums left once both tails are cut, by Bernstein's inequality."""
        skew = _TAIL * self.deviations.max() / 3
        reach = skew + sqrt(skew**2 + 2 * _TAIL * self.moment(2))
        most = self.least + int(self.counts.sum()) * (self.odds.shape[1] - 1)
        return range(
            max(self.least, floor(self.mean - reach)), min(most, ceil(self.mean + reach)) + 1
        )

    def distribution(self) -> Distribution:
        values = np.arange(self.likely.start, self.likely.stop)
        length = 1 << len(values).bit_length()
        spectra = np.fft.rfft(self.odds, length)
        # With many dice nearly all frequencies vanish, and powers are the dear part.
        heard = self.counts @ np.log(np.maximum(abs(spectra), 1e-300)) > -_TAIL
        product = np.zeros(spectra.shape[1], complex)
        product[heard] = (spectra[:, heard] ** self.counts[:, None]).prod(axis=0)
        # The transform gives each sum at its remainder, which no two likely sums share.
        chances = np.fft.irfft(product, length).take((values - self.least) % length)
        return Distribution(values, np.maximum(chances, 0))
