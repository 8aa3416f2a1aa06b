"""Many plans for one army, as arrays with a row for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats, Ints
from battles.forecast.tactical import Armies
from rules.war import Army, Unit
from rules.war.fronts import FRONTS, Plan, even_split
from rules.war.war_armies import worths

BASIC, ARMORED, TACTICAL = range(len(FRONTS))
#: The novices are so many copies of the even split, and then so many random plans.
EVEN_RUNS, _RANDOM_PLANS = 8, 20


@dataclass(frozen=True, slots=True)
class Plans:
    units: tuple[Unit, ...]
    #: By plan, front and type.
    counts: Ints
    #: The Tactical front's melee order, as in `Armies`.
    lines: Ints

    @classmethod
    def of(cls, army: Army, plans: Sequence[Plan]) -> "Plans":
        units = tuple(army.counts)
        fronts = [Armies.of(units, [plan.on(front) for plan in plans]) for front in FRONTS]
        counts = np.stack([armies.counts for armies in fronts], axis=1)
        return cls(units, counts, fronts[TACTICAL].lines)

    @classmethod
    def dealt(cls, army: Army, shares: Floats, rng: Generator) -> "Plans":
        """Each warrior goes to a front by the shares (by plan, type and front), in any order."""
        units, counts = zip(*army.troops, strict=True)
        melee = np.flatnonzero([not unit.ranged for unit in units])
        lines = rng.permuted(np.tile(melee, (len(shares), 1)), axis=1)
        return cls(units, rng.multinomial(counts, shares).transpose(0, 2, 1), lines)

    @classmethod
    def at_random(cls, army: Army, count: int, rng: Generator) -> "Plans":
        """Every way to split a type is equally likely."""
        return cls.dealt(army, rng.dirichlet(np.ones(len(FRONTS)), (count, len(army.troops))), rng)

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Ints) -> "Plans":
        return Plans(self.units, self.counts[rows], self.lines[rows])

    def __add__(self, others: "Plans") -> "Plans":
        counts = np.concatenate([self.counts, others.counts])
        return Plans(self.units, counts, np.concatenate([self.lines, others.lines]))

    @property
    def tactical(self) -> Armies:
        return Armies(self.units, self.counts[:, TACTICAL], self.lines)

    def plan(self, row: int) -> Plan:
        basic, armored, tactical = (
            dict(zip(self.units, counts, strict=True)) for counts in self.counts[row].tolist()
        )
        line = [self.units[column] for column in self.lines[row]]
        order = [unit.key for unit in line if tactical[unit]]
        return Plan(Army.of(basic), Army.of(armored), Army.of(tactical, order))


def novice_plans(army: Army, rng: Generator) -> Plans:
    even = Plans.of(army, [even_split(army)] * EVEN_RUNS)
    return even + Plans.at_random(army, _RANDOM_PLANS, rng)


def sensible_plans(army: Army, count: int, rng: Generator, without: int | None = None) -> Plans:
    """Each favours the fronts by a whim of its own, and sends the types where they suit."""
    worth = np.array(list(worths(army).values()))
    whims = rng.lognormal(0, 0.3, (count, 1, len(FRONTS)))
    doubts = rng.lognormal(0, 0.12, (count, *worth.shape))
    pull = (np.maximum(worth, 0.05) * whims * doubts) ** 7
    if without is not None:
        pull[:, :, without] = 0
    return Plans.dealt(army, pull / pull.sum(axis=2, keepdims=True), rng)
