"""Where the site's battles and forecasts are computed, and what is remembered of them.

Results are cached under the armies themselves, stats and melee order included. A changed army is
another key, so no result can outlive a change, in this process or any other.
"""

from functools import lru_cache, partial
from random import Random

from battles import forecast as engine
from battles.forecast.balance import Study, study
from battles.forecast.order import Suggestion, suggest_order
from battles.queries.chance import rough_chance
from heroes_lib.workers import ADVICE, PLAY, Lane, compute_here
from rules import war
from rules.war import Army, BattleRules, Unit
from rules.war.revenge import Remedy, Revenge

#: More warriors than this take long enough to slow other players' pages.
_MOST_WARRIORS_IN_THREAD = 50_000
_MOST_WARRIORS_SEARCHED_IN_THREAD = 5000
#: Fixed, so that a page or a shared address shows the same figures each time.
_SEED = 0


def fight(
    rules: BattleRules, attacker: Army, defender: Army, rng: Random, lane: Lane = PLAY
) -> war.Battle:
    if is_great(attacker, defender):
        return lane.compute(war.fight, rules, attacker, defender, rng)
    return compute_here(war.fight, rules, attacker, defender, rng)


@lru_cache(maxsize=1024)
def forecast(rules: BattleRules, attacker: Army, defender: Army) -> engine.Forecast:
    runs = engine.affordable_runs(rules, attacker, defender)
    if is_great(attacker, defender):
        return ADVICE.compute(engine.forecast, rules, attacker, defender, runs, _SEED)
    return compute_here(engine.forecast, rules, attacker, defender, runs, _SEED)


@lru_cache(maxsize=128)
def best_order(attacker: Army, defender: Army) -> Suggestion:
    return ADVICE.compute(suggest_order, attacker, defender, _SEED)


@lru_cache(maxsize=128)
def remedy(
    revenge: Revenge,
    own: tuple[Army, ...],
    wounded: tuple[tuple[Unit, int], ...],
    enemy: Army,
    rule_sets: tuple[BattleRules, ...],
    prices: tuple[tuple[Unit, int], ...],
) -> Remedy | None:
    is_quick = sum(army.size for army in (*own, enemy)) <= _MOST_WARRIORS_SEARCHED_IN_THREAD
    search = partial(
        revenge.remedy, own, dict(wounded), enemy, rule_sets, dict(prices), rough_chance
    )
    return compute_here(search) if is_quick else ADVICE.compute(search)


@lru_cache(maxsize=16)
def balance(prices: tuple[tuple[Unit, int], ...]) -> Study:
    return ADVICE.compute(study, dict(prices), _SEED)


def is_great(attacker: Army, defender: Army) -> bool:
    return attacker.size + defender.size > _MOST_WARRIORS_IN_THREAD
