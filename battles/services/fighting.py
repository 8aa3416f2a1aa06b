"""A real battle, fought where it slows nobody's page."""

from random import Random

from heroes_lib.workers import compute
from rules import war
from rules.war import Army, BattleRules

_MOST_WARRIORS_IN_THREAD = 10_000


def fight(rules: BattleRules, attacker: Army, defender: Army, rng: Random) -> war.Battle:
    if attacker.size + defender.size > _MOST_WARRIORS_IN_THREAD:
        return compute(war.fight, rules, attacker, defender, rng)
    return war.fight(rules, attacker, defender, rng)
