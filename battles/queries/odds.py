"""Where the site's battles and forecasts are computed, and what is remembered of them.

Results are cached under the armies themselves, stats and melee order included. A changed army is
another key, so no result can outlive a change, in this process or any other.
"""

from functools import lru_cache
from random import Random

from battles import forecast as engine
from battles.forecast.balance import Study, study
from battles.forecast.order import Suggestion, suggest_order
from battles.queries.chance import rough_chance
from heroes_lib.workers import compute
from rules import war
from rules.war import Army, BattleRules, Unit
from rules.war.revenge import Remedy, Revenge

#: More warriors than this take long enough to slow other players' pages.
_MOST_WARRIORS_IN_THREAD = 10_000
_WARRIORS_OF_A_GREAT_BATTLE = 50_000
#: Fixed, so that a page or a shared address shows the same figures each time.
_SEED = 0


def fight(rules: BattleRules, attacker: Army, defender: Army, rng: Random) -> war.Battle:
    if attacker.size + defender.size > _MOST_WARRIORS_IN_THREAD:
        return compute(war.fight, rules, attacker, defender, rng)
    return war.fight(rules, attacker, defender, rng)


@lru_cache(maxsize=1024)
def forecast(rules: BattleRules, attacker: Army, defender: Army) -> engine.Forecast:
    runs = engine.affordable_runs(rules, attacker, defender)
    return compute(engine.forecast, rules, attacker, defender, runs, _SEED)


@lru_cache(maxsize=128)
def best_order(attacker: Army, defender: Army) -> Suggestion:
    return compute(suggest_order, attacker, defender, _SEED)


@lru_cache(maxsize=128)
def remedy(
    revenge: Revenge,
    own: tuple[Army, ...],
    wounded: tuple[tuple[Unit, int], ...],
    enemy: Army,
    rule_sets: tuple[BattleRules, ...],
    prices: tuple[tuple[Unit, int], ...],
) -> Remedy | None:
    return compute(revenge.remedy, own, dict(wounded), enemy, rule_sets, dict(prices), rough_chance)


@lru_cache(maxsize=16)
def balance(prices: tuple[tuple[Unit, int], ...]) -> Study:
    return compute(study, dict(prices), _SEED)


def is_great(attacker: Army, defender: Army) -> bool:
    return attacker.size + defender.size > _WARRIORS_OF_A_GREAT_BATTLE
