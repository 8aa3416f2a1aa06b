"""Tactical battles, fought in step by the hundred: the counterpart of `rules.war.tactical`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from battles.forecast import headcounts, warriors
from battles.forecast.blows import BlowTables
from battles.forecast.draws import Flags, Ints, pick_distinct, pick_freely, row_sums
from rules.war import Army, Unit

#: Fills a line after its last type.
NOBODY = -1
#: The array cells that the battles of one batch take together, which bounds the memory.
_BATCH_CELLS = 900_000
_LARGEST_BATCH = 2500


@dataclass(frozen=True, slots=True)
class Armies:
    """Many armies of the same unit types, as arrays with a row for each."""

    units: tuple[Unit, ...]
    #: A column for each of the units.
    counts: Ints
    #: The columns of all the melee units, in the order in which they attack.
    lines: Ints

    @classmethod
    def of(cls, units: Sequence[Unit], armies: Sequence[Army]) -> "Armies":
        melee = [unit for unit in units if not unit.ranged]
        counts = [[each[unit] for unit in units] for each in (army.counts for army in armies)]
        lines = [list(map(units.index, dict.fromkeys([*army.line, *melee]))) for army in armies]
        return cls(tuple(units), np.array(counts), np.array(lines, dtype=np.int64))

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, rows: Ints) -> "Armies":
        return Armies(self.units, self.counts.take(rows, axis=0), self.lines.take(rows, axis=0))


class Fates(NamedTuple):
    """What the battles did to one army, a row each."""

    won: Flags
    fled: Flags
    #: A column for each of the units.
    losses: Ints
    #: The hit points left.
    hp: Ints


class Outcomes(NamedTuple):
    attacker: Fates
    defender: Fates
    #: These two are totals over the battles.
    rounds: int
    blows: int


def fight_rows(attackers: Armies, defenders: Armies, rng: Generator) -> Outcomes:
    """Each of the attackers against the defender in the same row. Both have the same units."""
    units = attackers.units
    counts = np.stack([attackers.counts, defenders.counts], axis=1)
    lines = np.stack([attackers.lines, defenders.lines], axis=1)
    form: type[warriors.Warriors | headcounts.Headcounts] = warriors.Warriors
    cells = int(row_sums(counts).max(initial=1))
    if counts.max(initial=0) > warriors.LONGEST:
        form = headcounts.Headcounts
        cells = len(units) * headcounts.cells(max(unit.hp for unit in units))
    size = max(1, min(_LARGEST_BATCH, _BATCH_CELLS // (2 * cells)))
    alive, hp = np.empty_like(counts), np.empty(counts.shape[:2], dtype=np.int64)
    rounds = blows = 0
    for start in range(0, len(counts), size):
        rows = slice(start, start + size)
        batch = Batch(units, counts[rows].reshape(-1, len(units)), form, rng)
        rounds += batch.volley() + batch.melee(lines[rows].reshape(len(batch.counts), -1))
        blows += batch.blows
        alive[rows], hp[rows] = batch.alive.reshape(-1, 2, len(units)), batch.hp.reshape(-1, 2)

    fled = flees(alive, counts)
    lead = np.where(fled[:, 0] == fled[:, 1], hp[:, 0] - hp[:, 1], np.where(fled[:, 0], -1, 1))
    ours, theirs = (
        Fates(won, fled[:, side], counts[:, side] - alive[:, side], hp[:, side])
        for side, won in enumerate([lead > 0, lead < 0])
    )
    return Outcomes(ours, theirs, rounds, blows)


def flees(alive: Ints, counts: Ints) -> Flags:
    fleeing: Flags = row_sums(2 * alive - counts) < 0
    return fleeing


class Batch:
    """The armies of many battles, a row each. Enemies are neighbours: rows 0 and 1, 2 and 3.

    A troop is one type of one army. Troops are numbered row after row.
    """

    def __init__(
        self,
        units: tuple[Unit, ...],
        counts: Ints,
        form: type[warriors.Warriors | headcounts.Headcounts],
        rng: Generator,
    ) -> None:
        self.counts, self.blows = counts, 0
        self._types, self._tables, self._rng = len(units), BlowTables.among(units), rng
        self._troops = form(counts, np.array([unit.hp for unit in units]), self._tables, rng)
        self._enemies = np.arange(len(counts)) ^ 1
        self._archers = np.flatnonzero([unit.ranged for unit in units])
        # A strike on a ranged type falls on them all. So each type has a row of those struck
        # with it, of which a melee type's counts only in its first column.
        self._groups = np.arange(len(units))[:, None].repeat(max(1, len(self._archers)), axis=1)
        self._in_group = np.zeros_like(self._groups)
        self._in_group[:, 0] = self._in_group[self._archers] = 1
        self._groups[self._archers, : len(self._archers)] = self._archers

    @property
    def alive(self) -> Ints:
        return self._troops.alive.reshape(self.counts.shape)

    @property
    def hp(self) -> Ints:
        return row_sums(self._troops.hp.reshape(self.counts.shape))

    def volley(self) -> int:
        """Returns the number of rounds fought, over all the battles."""
        for striker in self._archers.tolist():
            self.take_arrows(striker, self.counts[self._enemies, striker])
        shooting = row_sums(self.counts[:, self._archers])
        return int(np.count_nonzero(shooting[::2] + shooting[1::2]))

    def melee(self, lines: Ints) -> int:
        """Returns the number of rounds fought, over all the battles."""
        rounds, enemies = 0, self._enemies
        archers_first = np.ones(len(enemies), dtype=np.bool_)
        for types in self.line_up(lines).T:
            fled = flees(self.alive, self.counts)
            strikes = (types != NOBODY) & ~(fled | fled[enemies])
            if not (armies := np.flatnonzero(strikes)).size:
                break
            struck, strikers = enemies[armies], types[armies]
            targets = types[struck]
            if (free := np.flatnonzero(targets == NOBODY)).size:
                targets[free] = self.unopposed_targets(struck[free], archers_first[struck[free]])
                archers_first[struck[free]] = False
            # All are counted before any blow lands, as both armies strike at the same moment.
            self.take_melee(struck, targets, strikers, self.alive[armies, strikers])
            rounds += int(np.count_nonzero(strikes[::2] | strikes[1::2]))
        return rounds

    def line_up(self, lines: Ints) -> Ints:
        """Each army's line without the types that the volley wiped out."""
        lines = lines.copy()
        gone = np.take_along_axis(self.alive, lines, axis=1) == 0
        lines[gone] = NOBODY
        return np.take_along_axis(lines, gone.argsort(axis=1, kind="stable"), axis=1)

    def unopposed_targets(self, armies: Ints, archers_first: Flags) -> Ints:
        """A living type of each army, all equally likely. The archers count as one."""
        living = self.alive[armies] > 0
        lots = self._rng.random(living.shape) + 1
        if self._archers.size:
            any_archers = living[:, self._archers].any(axis=1)
            living[:, self._archers] = False
            living[:, self._archers[0]] = any_archers
            lots[:, self._archers[0]] += archers_first
        targets: Ints = (lots * living).argmax(axis=1)
        return targets

    def take_arrows(self, striker: int, arrows: Ints) -> None:
        """One ranged type's share of the volley, on every army."""
        pairings = striker * self._types + np.arange(self._types)
        # All arrows land together, so those whom another type has just shot dead draw theirs too.
        # Those arrows and the harmless ones fall in one more column, which is dropped.
        odds = np.zeros((len(arrows), self._types + 1))
        odds[:, :-1] = self.alive * self._tables.harm[pairings]
        odds /= np.maximum(row_sums(self.counts), 1)[:, None]
        harmful = self._rng.multinomial(arrows, odds)[:, :-1].ravel()
        troops = np.arange(len(harmful))
        _land(self._troops.take_arrows, troops, harmful, np.tile(pairings, len(arrows)))
        self.blows += int(arrows.sum())

    def take_melee(self, armies: Ints, targets: Ints, strikers: Ints, blows: Ints) -> None:
        """The paired warriors strike; then those with no partner strike the survivors."""
        types, in_group = self._groups.take(targets, axis=0), self._in_group.take(targets, axis=0)
        troops = types + (armies * self._types)[:, None]
        pairings = types + (strikers * self._types)[:, None]
        opponents = self._troops.alive.take(troops) * in_group
        pairs = np.minimum(blows, row_sums(opponents))
        paired = pick_distinct(opponents, pairs, self._rng)
        _land(self._troops.take_paired, troops, paired, pairings)

        spare = pick_freely(self._troops.alive.take(troops) * in_group, blows - pairs, self._rng)
        harmful = self._rng.binomial(spare, self._tables.harm.take(pairings))
        _land(self._troops.take_scattered, troops, harmful, pairings)
        self.blows += int(pairs.sum() + spare.sum())


def _land(
    landing: Callable[[Ints, Ints, Ints], None], troops: Ints, blows: Ints, pairings: Ints
) -> None:
    if (struck := np.flatnonzero(blows > 0)).size:
        landing(troops.take(struck), blows.take(struck), pairings.take(struck))
