"""Fights any number of battles, in batches that fit in memory."""

from collections.abc import Iterator

from numpy.random import Generator, default_rng

from battles.forecast.cost import cost_of
from battles.forecast.outcomes import Outcomes
from battles.forecast.results import Forecast
from battles.forecast.summed import fight_armored, fight_basic
from battles.forecast.tactical import fight_tactical
from battles.forecast.tally import summarize
from rules.war import Army, BattleRules

_ENGINES = {
    BattleRules.BASIC: fight_basic,
    BattleRules.ARMORED: fight_armored,
    BattleRules.TACTICAL: fight_tactical,
}


def forecast(
    rules: BattleRules, attacker: Army, defender: Army, runs: int, seed: int | None = None
) -> Forecast:
    """Fight the battle `runs` times. The same seed gives the same forecast."""
    return summarize(attacker, defender, fight_many(rules, attacker, defender, runs, seeded(seed)))


def seeded(seed: int | None) -> Generator:
    """Like `random.Random`, and unlike NumPy, this takes a negative seed."""
    return default_rng(None if seed is None else abs(seed))


def fight_many(
    rules: BattleRules, attacker: Army, defender: Army, runs: int, rng: Generator
) -> Iterator[Outcomes]:
    if runs < 1:
        raise ValueError(f"runs must be at least 1, not {runs}")
    size = cost_of(rules, attacker, defender).batch
    batches = (min(size, runs - done) for done in range(0, runs, size))
    return _ENGINES[rules](attacker, defender, batches, rng)
