"""A rough chance to win, for searches that ask many times. Workers import it without Django."""

from battles import forecast as engine
from rules.war import Army, BattleRules

_FEWEST_RUNS, _MOST_RUNS = 20, 200
_SECONDS, _SEED = 0.004, 0


def rough_chance(rules: BattleRules, attacker: Army, defender: Army) -> float:
    runs = min(_MOST_RUNS, engine.affordable_runs(rules, attacker, defender, _SECONDS))
    return engine.forecast(rules, attacker, defender, max(runs, _FEWEST_RUNS), _SEED).attacker.wins
