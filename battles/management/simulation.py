"""Many battles by either engine, summed up in one shape."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from battles.forecast import affordable_runs, forecast
from rules.war import Army, BattleRules, Side, fight

_SECONDS_A_BATCH = 1.0


@dataclass
class Outcomes:
    """Sums over the battles fought so far."""

    runs: int = 0
    draws: int = 0
    rounds: int = 0
    wins: Counter[Side] = field(default_factory=Counter)
    flights: Counter[Side] = field(default_factory=Counter)
    survivors: Counter[tuple[Side, str]] = field(default_factory=Counter)


def _add_rules_battle(
    tally: Outcomes, rules: BattleRules, attacker: Army, defender: Army, wanted: int, rng: Random
) -> None:
    battle = fight(rules, attacker, defender, rng)
    tally.runs += 1
    tally.draws += battle.winner is None
    tally.rounds += len(battle.rounds)
    for side in Side:
        tally.wins[side] += battle.winner is side
        tally.flights[side] += battle.fate(side).fled
        for unit, count in battle.fate(side).after.troops:
            tally.survivors[side, unit.key] += count


def _add_forecast_batch(
    tally: Outcomes, rules: BattleRules, attacker: Army, defender: Army, wanted: int, rng: Random
) -> None:
    runs = min(wanted, affordable_runs(rules, attacker, defender, _SECONDS_A_BATCH))
    batch = forecast(rules, attacker, defender, runs, rng.getrandbits(64))
    tally.runs += runs
    tally.draws += round(batch.draws * runs)
    tally.rounds += round(batch.rounds * runs)
    for side, prospect in zip(Side, (batch.attacker, batch.defender), strict=True):
        tally.wins[side] += round(prospect.wins * runs)
        tally.flights[side] += round(prospect.fled * runs)
        for losses in prospect.losses:
            tally.survivors[side, losses.unit.key] += round((losses.count - losses.mean) * runs)


ENGINES = {"rules": _add_rules_battle, "forecast": _add_forecast_batch}


def simulate(
    engine: str,
    rules: BattleRules,
    armies: tuple[Army, Army],
    runs: int,
    rng: Random,
    on_progress: Callable[[int], None],
) -> Outcomes:
    tally = Outcomes()
    while tally.runs < runs:
        ENGINES[engine](tally, rules, *armies, runs - tally.runs, rng)
        on_progress(tally.runs)
    return tally
