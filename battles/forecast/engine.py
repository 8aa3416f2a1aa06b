"""The odds of one battle: calculated for Basic and Armored, and sampled for Tactical."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.random import SFC64, Generator

from battles.forecast import summed, warriors
from battles.forecast.results import Z_95, Forecast, Losses, Prospect
from battles.forecast.tactical import Armies, Fates, Outcomes, fight_rows
from rules.war import Army, BattleRules, Unit
from rules.war.errors import EmptyArmyError

MAX_RUNS = 10_000
#: The warriors of the larger army, and how many Tactical battles a second a small server fights.
_SIZES = (1, 10, 100, 1000, 5000, 100_000, 1_000_000)
_RUNS_A_SECOND = (250_000, 180_000, 90_000, 20_000, 4000, 3500, 2500)
#: That table is for so many unit types, with up to so many hit points.
_USUAL_TYPES, _USUAL_HP = 5, 7
#: After so many battles `odds_of` looks how many more it needs.
_FIRST_RUNS = 250
_LIKELY_RANGE = (0.05, 0.95)


def odds_of(
    rules: BattleRules, attacker: Army, defender: Army, margin: float = 0.03, budget: float = 0.05
) -> Forecast:
    """A forecast for a page, the same each time.

    Sampling stops at about that margin of error, so a plain result takes few battles, or else
    when about `budget` seconds are spent.
    """
    most = affordable_runs(rules, attacker, defender, budget)
    if rules != BattleRules.TACTICAL:
        return forecast(rules, attacker, defender, most)
    rng = seeded(0)
    [first] = batches = list(fight_many(attacker, defender, min(most, _FIRST_RUNS), rng))
    done = len(first.attacker.won)
    # Two successes and two failures are added, as a share seen as 0 may not be.
    seen = [(flags.sum() + 2) / (done + 4) for side in first[:2] for flags in (side.won, side.fled)]
    needed = int(max(share * (1 - share) for share in seen) * (Z_95 / margin) ** 2)
    batches += fight_many(attacker, defender, min(most, needed) - done, rng)
    return _summarized(attacker, defender, batches)


def forecast(
    rules: BattleRules, attacker: Army, defender: Army, runs: int, seed: int | None = None
) -> Forecast:
    """A Tactical battle is fought `runs` times, and the same seed gives the same forecast."""
    if runs < 1:
        raise ValueError(f"runs must be at least 1, not {runs}")
    if rules == BattleRules.TACTICAL:
        return _summarized(attacker, defender, fight_many(attacker, defender, runs, seeded(seed)))
    wins, draws, defeats, error = summed.shares(rules, attacker, defender)
    ours, theirs = _halved(attacker, wins, defeats), _halved(defender, defeats, wins)
    return Forecast(runs, draws, 1.0, runs * (attacker.size + defender.size), ours, theirs, error)


def affordable_runs(
    rules: BattleRules, attacker: Army, defender: Army, budget: float = 0.06
) -> int:
    """How many runs fit in about `budget` seconds: from 1 to `MAX_RUNS`. No clock is read."""
    rate = runs_a_second(attacker, defender)
    return int(max(1, min(MAX_RUNS, budget * rate))) if rules == BattleRules.TACTICAL else MAX_RUNS


def runs_a_second(attacker: Army, defender: Army) -> float:
    units, size = units_of(attacker, defender), max(attacker.size, defender.size)
    rate = float(np.exp(np.interp(np.log(size), np.log(_SIZES), np.log(_RUNS_A_SECOND))))
    if max(count for _, count in attacker.troops + defender.troops) > warriors.LONGEST:
        rate /= max(1, max(unit.hp for unit in units) / _USUAL_HP) ** 1.5
    return rate / max(1, len(units) / _USUAL_TYPES)


def seeded(seed: int | None) -> Generator:
    """Like `random.Random`, and unlike NumPy, this takes a negative seed."""
    return Generator(SFC64(None if seed is None else abs(seed)))


def units_of(attacker: Army, defender: Army) -> list[Unit]:
    """The attacker's types, then the defender's others: the columns of a batch's losses."""
    if not attacker.troops or not defender.troops:
        raise EmptyArmyError
    return list(attacker.counts + defender.counts)


def fight_many(attacker: Army, defender: Army, runs: int, rng: Generator) -> Iterator[Outcomes]:
    """Any number of Tactical battles, in batches that fit in memory."""
    both = Armies.of(units_of(attacker, defender), [attacker, defender])
    for done in range(0, runs, MAX_RUNS):
        copies = np.zeros(min(MAX_RUNS, runs - done), dtype=np.int64)
        yield fight_rows(both[copies], both[copies + 1], rng)


def _halved(army: Army, wins: float, defeats: float) -> Prospect:
    left = army.halved().counts
    low, high = (defeats > 1 - share for share in _LIKELY_RANGE)
    fallen = [(unit, count, count - left[unit]) for unit, count in army.troops]
    losses = (Losses(unit, n, dead * defeats, dead * low, dead * high) for unit, n, dead in fallen)
    return Prospect(wins, 0.0, tuple(losses))


def _summarized(attacker: Army, defender: Army, batches: Iterable[Outcomes]) -> Forecast:
    units = units_of(attacker, defender)
    ours, theirs = _Tally(attacker, units), _Tally(defender, units)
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
    """Running totals for one army. Their size doesn't grow with the number of runs."""

    def __init__(self, army: Army, units: Sequence[Unit]) -> None:
        self.runs = self.wins = self._flights = 0
        self._units = units
        # For each type, how many runs ended with each number of dead.
        self._runs_by_dead = {unit: np.zeros(count + 1, np.int32) for unit, count in army.troops}

    def add(self, fates: Fates) -> None:
        self.runs += len(fates.won)
        self.wins += int(fates.won.sum())
        self._flights += int(fates.fled.sum())
        for unit, runs in self._runs_by_dead.items():
            np.add.at(runs, fates.losses[:, self._units.index(unit)], np.int32(1))

    @property
    def prospect(self) -> Prospect:
        losses = []
        for unit, runs in self._runs_by_dead.items():
            dead = np.flatnonzero(runs)
            ends = runs[dead].cumsum().searchsorted([self.runs * each for each in _LIKELY_RANGE])
            mean = int(dead @ runs[dead]) / self.runs
            losses.append(Losses(unit, len(runs) - 1, mean, *dead[ends].tolist()))
        return Prospect(self.wins / self.runs, self._flights / self.runs, tuple(losses))
