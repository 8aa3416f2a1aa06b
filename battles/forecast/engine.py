"""The odds of one battle: calculated for Basic and Armored, and sampled for Tactical."""

from collections.abc import Iterator

from numpy.random import Generator, default_rng

from battles.forecast import summed
from battles.forecast.cost import affordable_runs, cost_of
from battles.forecast.outcomes import Outcomes
from battles.forecast.results import UNLIKELY, Forecast, Losses, Prospect
from battles.forecast.tactical import fight_tactical
from battles.forecast.tally import summarize
from rules.war import Army, BattleRules


def odds_of(rules: BattleRules, attacker: Army, defender: Army) -> Forecast:
    """A forecast that is quick enough for a page, and the same each time."""
    return forecast(rules, attacker, defender, affordable_runs(rules, attacker, defender, 0.03), 0)


def forecast(
    rules: BattleRules, attacker: Army, defender: Army, runs: int, seed: int | None = None
) -> Forecast:
    """A Tactical battle is fought `runs` times, and the same seed gives the same forecast."""
    if runs < 1:
        raise ValueError(f"runs must be at least 1, not {runs}")
    if rules == BattleRules.TACTICAL:
        return summarize(attacker, defender, fight_many(attacker, defender, runs, seeded(seed)))
    wins, draws, defeats, error = summed.shares(rules, attacker, defender)
    ours, theirs = _halved(attacker, wins, defeats), _halved(defender, defeats, wins)
    return Forecast(runs, draws, 1.0, runs * (attacker.size + defender.size), ours, theirs, error)


def _halved(army: Army, wins: float, defeats: float) -> Prospect:
    left = army.halved().counts
    low, high = defeats > 1 - UNLIKELY, defeats > UNLIKELY
    fallen = [(unit, count, count - left[unit]) for unit, count in army.troops]
    losses = (Losses(unit, n, dead * defeats, dead * low, dead * high) for unit, n, dead in fallen)
    return Prospect(wins, 0.0, tuple(losses))


def seeded(seed: int | None) -> Generator:
    """Like `random.Random`, and unlike NumPy, this takes a negative seed."""
    return default_rng(None if seed is None else abs(seed))


def fight_many(attacker: Army, defender: Army, runs: int, rng: Generator) -> Iterator[Outcomes]:
    size = cost_of(BattleRules.TACTICAL, attacker, defender).batch
    batches = (min(size, runs - done) for done in range(0, runs, size))
    return fight_tactical(attacker, defender, batches, rng)
