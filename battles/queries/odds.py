"""The odds that pages show.

They are cached under the armies themselves, stats and melee order included. A changed army is
another key, so no result can outlive a change, in this process or any other.
"""

from functools import lru_cache

from battles.forecast import Forecast, odds_of
from battles.forecast.order import Suggestion, suggest_order
from heroes_lib.workers import compute
from rules.war import Army, BattleRules

#: Fixed, so that a page shows the same order each time.
_SEED = 0


@lru_cache(maxsize=1024)
def forecast(rules: BattleRules, attacker: Army, defender: Army) -> Forecast:
    if rules == BattleRules.TACTICAL:
        return compute(odds_of, rules, attacker, defender)
    return odds_of(rules, attacker, defender)


@lru_cache(maxsize=128)
def best_order(attacker: Army, defender: Army) -> Suggestion:
    return compute(suggest_order, attacker, defender, _SEED)
