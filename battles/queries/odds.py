"""The odds that pages show.

They are cached under the armies themselves, stats and melee order included. A changed army is
another key, so no result can outlive a change, in this process or any other.
"""

from functools import lru_cache
from random import Random

from battles.forecast import odds_of
from battles.forecast.order import Suggestion, suggest_order
from heroes_lib.workers import compute
from rules import war
from rules.war import Army, BattleRules

#: Fixed, so that a page shows the same order each time.
_SEED = 0

forecast = lru_cache(maxsize=1024)(odds_of)


@lru_cache(maxsize=128)
def best_order(attacker: Army, defender: Army) -> Suggestion:
    return compute(suggest_order, attacker, defender, _SEED)


def fight(rules: BattleRules, attacker: Army, defender: Army, rng: Random) -> war.Battle:
    if is_great(attacker, defender):
        return compute(war.fight, rules, attacker, defender, rng)
    return war.fight(rules, attacker, defender, rng)


def is_great(attacker: Army, defender: Army) -> bool:
    return attacker.size + defender.size > 50_000
