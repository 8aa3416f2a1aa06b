"""The chance of each harm in many fights at once: the counterpart of `rules.march.fights`.

Armies have a row for each fight. So has each answer, with a column for each harm from 0 to the
band's value.
"""

from functools import lru_cache

import numpy as np
from numpy.random import Generator

from battles.forecast.draws import Floats, Ints
from battles.forecast.engine import seeded
from battles.forecast.tactical import Armies, fight_rows
from rules.march.fights import melee_order
from rules.war import Unit
from rules.war.blows import blow_table
from rules.war.grounds import Ground

Units = tuple[Unit, ...]

#: Enough for a bot to rank its choices in the forest.
FIRST_TRIALS = 24


def summed_harms(units: Units, ground: Ground, ours: Ints, theirs: Ints, value: int) -> Floats:
    """Exact, for the open field and for walls."""
    dice = _dice(units, ground)
    our_totals, their_totals = _totals(dice, ours, theirs), _totals(dice, theirs, ours)
    below = np.pad(our_totals.cumsum(axis=1), ((0, 0), (1, 0)))
    # The harm is at least h when our total is below theirs × (value − h + 1) ÷ value.
    limits = -(-np.outer(range(value, 0, -1), range(their_totals.shape[1])) // value)
    at_least = [
        np.einsum("ft,ft->f", below.take(limit, axis=1, mode="clip"), their_totals)
        for limit in limits
    ]
    return -np.diff(np.transpose(at_least), prepend=1, append=0).round(12)


def forest_harms(
    units: Units, ours: Ints, theirs: Ints, value: int, extra_trials: int
) -> tuple[Floats, Floats]:
    """By trial. Also gives the mean dead of each of our companies.

    Most fights are foregone, so the extra trials go to those that the first ones left in doubt.
    """
    rng = seeded(0)
    trials = np.full(len(ours), FIRST_TRIALS)
    harms, dead = _try(units, ours, theirs, value, trials, rng)
    if extra_trials:
        wins = (harms[:, 0] + 1) / (FIRST_TRIALS + 2)
        doubt = wins * (1 - wins)
        more = np.ceil(extra_trials * doubt / doubt.sum()).astype(np.int64)
        more_harms, more_dead = _try(units, ours, theirs, value, more, rng)
        harms, dead, trials = harms + more_harms, dead + more_dead, trials + more
    return harms / trials[:, None], dead / trials[:, None]


def _try(
    units: Units, ours: Ints, theirs: Ints, value: int, trials: Ints, rng: Generator
) -> tuple[Ints, Ints]:
    """How often each harm came, and the dead in all."""
    fights = np.arange(len(ours)).repeat(trials)
    line = np.array([units.index(unit) for unit in melee_order(units)], dtype=np.int64)
    lines = np.tile(line, (len(ours), 1))
    outcomes = fight_rows(
        Armies(units, ours, lines)[fights], Armies(units, theirs, lines)[fights], rng
    )
    us, them = outcomes.attacker, outcomes.defender
    kept = np.where(us.fled & ~them.fled, 0, value * us.hp // np.maximum(them.hp, 1))
    harms = np.where(them.won, value - kept, 0)
    counts = np.bincount(fights * (value + 1) + harms, minlength=len(ours) * (value + 1))
    return counts.reshape(len(ours), -1), np.add.reduceat(us.losses, trials.cumsum() - trials)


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
