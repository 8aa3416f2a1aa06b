"""What every choice of companies would do to one band."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from battles.forecast.draws import Floats
from march.forecast.harms import Units, forest_harms, summed_harms
from rules.march import Band, Counts, March, Meeting
from rules.march.banners import Rules
from rules.march.fights import cost_of, meet
from rules.war.grounds import Ground

#: For a band in the forest, all the choices together. The chances shown are off by about 2 points.
EXTRA_TRIALS = 3000


@dataclass(frozen=True, slots=True)
class Odds:
    """A row for each choice. Bit n of its number says whether company n is sent."""

    meetings: tuple[Meeting, ...]
    #: The chance of losing each amount of health. A defeat always costs some.
    costs: Floats
    #: The mean dead of each company.
    dead: Floats

    @property
    def wins(self) -> Floats:
        return self.costs[:, 0]

    @property
    def mean_costs(self) -> Floats:
        return self.costs @ np.arange(self.costs.shape[1])


@lru_cache(maxsize=16)
def choices(units: Units) -> tuple[frozenset[str], ...]:
    """The companies sent in each row of the odds."""
    return tuple(
        frozenset(unit.key for place, unit in enumerate(units) if row >> place & 1)
        for row in range(1 << len(units))
    )


def odds_against(march: March, band: Band, *, rough: bool = False) -> Odds:
    after_win = march.after_win and bool(march.rules.scared_by_win)
    return _odds(
        march.rules,
        march.road.units,
        march.companies,
        band,
        after_win,
        0 if rough else EXTRA_TRIALS,
    )


# A turn's moves ask about the same bands again, and mostly with the same companies.
@lru_cache(maxsize=512)
def _odds(
    rules: Rules, units: Units, companies: Counts, band: Band, after_win: bool, trials: int
) -> Odds:
    sendings = choices(units)
    meetings = [meet(rules, units, companies, band, sent, after_win=after_win) for sent in sendings]
    ours = np.array([meeting.ours for meeting in meetings])
    theirs = np.array([meeting.theirs for meeting in meetings])
    costs, dead = np.zeros((len(ours), band.value + 1)), np.zeros(ours.shape)
    costs[:, band.value] = 1
    for ground in Ground:
        rows = [
            row for row, each in enumerate(meetings) if each.ground is ground and any(each.ours)
        ]
        if rows and ground is Ground.FOREST:
            costs[rows], dead[rows] = forest_harms(
                units, ours[rows], theirs[rows], band.value, trials
            )
        elif rows:
            costs[rows] = summed_harms(units, ground, ours[rows], theirs[rows], band.value)
    for row, sent in enumerate(sendings):
        # Banners lower only the greatest costs.
        most = cost_of(rules, band.value, sent)
        if most < band.value:
            costs[row, most:] = costs[row, most:].sum(), *[0] * (band.value - most)
    return Odds(tuple(meetings), costs, dead * (not rules.dead_return))
