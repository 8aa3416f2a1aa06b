"""Running totals over batches of battles. Their size doesn't grow with the number of runs."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from battles.forecast.outcomes import Fates, Outcomes
from battles.forecast.results import Forecast, Losses, Prospect
from rules.war import Army, Unit

_LOW_PERCENTILE, _HIGH_PERCENTILE = 5, 95


def summarize(attacker: Army, defender: Army, batches: Iterable[Outcomes]) -> Forecast:
    ours, theirs = _Tally(attacker), _Tally(defender)
    rounds = blows = 0
    for batch in batches:
        ours.add(batch.attacker)
        theirs.add(batch.defender)
        rounds += batch.rounds
        blows += batch.blows
    runs = ours.runs
    draws = runs - ours.wins - theirs.wins
    return Forecast(runs, draws / runs, rounds / runs, blows, ours.prospect, theirs.prospect)


class _Tally:
    def __init__(self, army: Army) -> None:
        self.runs = self.wins = self._flights = 0
        self._troops = army.troops
        # For each type, how many runs ended with each number of dead.
        self._runs_by_dead = [Counter[int]() for _ in army.troops]

    def add(self, fates: Fates) -> None:
        self.runs += len(fates.won)
        self.wins += int(np.count_nonzero(fates.won))
        self._flights += int(np.count_nonzero(fates.fled))
        for seen, losses in zip(self._runs_by_dead, fates.losses.T, strict=True):
            dead, runs = np.unique(losses, return_counts=True)
            seen.update(dict(zip(dead.tolist(), runs.tolist(), strict=True)))

    @property
    def prospect(self) -> Prospect:
        by_type = zip(self._troops, self._runs_by_dead, strict=True)
        losses = tuple(self._losses(unit, count, seen) for (unit, count), seen in by_type)
        return Prospect(self.wins / self.runs, self._flights / self.runs, losses)

    def _losses(self, unit: Unit, count: int, seen: Counter[int]) -> Losses:
        dead = sorted(seen)
        runs_up_to = list(accumulate(seen[each] for each in dead))
        low, high = (
            dead[bisect_left(runs_up_to, self.runs * percentile / 100)]
            for percentile in (_LOW_PERCENTILE, _HIGH_PERCENTILE)
        )
        return Losses(unit, count, sum(each * seen[each] for each in dead) / self.runs, low, high)
