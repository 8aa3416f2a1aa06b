"""The chance of each harm in many fights at once: the counterpart of `rules.march.fights`.

Armies have a row for each fight. So has each answer, with a column for each harm from 0 to the
band's value.
"""

from functools import lru_cache

import numpy as np

from battles.forecast.armies import Armies
from battles.forecast.blows import BlowTables
from battles.forecast.draws import Floats, Ints
from battles.forecast.engine import seeded
from battles.forecast.tactical import fight_batch
from rules.march.fights import melee_order
from rules.war import Unit
from rules.war.blows import blow_table
from rules.war.grounds import Ground

Units = tuple[Unit, ...]


def summed_harms(units: Units, ground: Ground, ours: Ints, theirs: Ints, value: int) -> Floats:
    """Exact, for the open field and for walls."""
    dice = _dice(units, ground)
    our_totals, their_totals = _totals(dice, ours, theirs), _totals(dice, theirs, ours)
    below = np.pad(our_totals.cumsum(axis=1), ((0, 0), (1, 0)))
    # The harm is at least h when our total is below theirs × (value − h + 1) ÷ value.
    limits = -(-np.outer(range(value, 0, -1), range(their_totals.shape[1])) // value)
    at_least = np.einsum("fht,ft->fh", below.take(limits, axis=1, mode="clip"), their_totals)
    return -np.diff(at_least, prepend=1, append=0).round(12)


def forest_harms(
    units: Units, ours: Ints, theirs: Ints, value: int, trials: int
) -> tuple[Floats, Floats]:
    """From so many trials of each fight. Also gives the mean dead of each of our companies."""
    fights = np.arange(len(ours)).repeat(trials)
    line = np.array([units.index(unit) for unit in melee_order(units)], dtype=np.int64)
    lines = np.tile(line, (len(ours), 1))
    armies = [Armies(units, counts, lines)[fights] for counts in (ours, theirs)]
    tables = BlowTables.between(units, units)
    outcomes = fight_batch(*armies, tables, tables, seeded(0))
    us, them = outcomes.attacker, outcomes.defender
    kept = np.where(us.fled & ~them.fled, 0, value * us.hp // np.maximum(them.hp, 1))
    harms = np.where(them.won, value - kept, 0)
    counts = np.bincount(fights * (value + 1) + harms, minlength=len(ours) * (value + 1))
    dead = us.losses.reshape(len(ours), trials, -1).mean(axis=1)
    return counts.reshape(len(ours), -1) / trials, dead


@lru_cache(maxsize=16)
def _dice(units: Units, ground: Ground) -> Floats:
    """The chance of each blow, by striker and target."""
    tables = [
        [blow_table(unit, target) if ground is Ground.WALLS else unit.rolls for target in units]
        for unit in units
    ]
    faces = 1 + max(max(table) for row in tables for table in row)
    return np.array(
        [[np.bincount(table, minlength=faces) / len(table) for table in row] for row in tables]
    )


def _totals(dice: Floats, strikers: Ints, targets: Ints) -> Floats:
    """The chance of each total of damage. A Fourier transform makes a product of a sum of dice."""
    blows = np.einsum("stb,ft->sfb", dice, targets / targets.sum(axis=1, keepdims=True))
    heaviest = (blows.any(axis=1) * np.arange(blows.shape[2])).max(axis=1)
    totals = int((strikers @ heaviest).max()) + 1
    length = 1 << totals.bit_length()
    spectrum = np.ones((len(strikers), length // 2 + 1), complex)
    for unit in np.flatnonzero(strikers.any(axis=0)):
        spectrum *= np.fft.rfft(blows[unit], length) ** strikers[:, unit, None]
    return np.fft.irfft(spectrum, length)[:, :totals].clip(0)
