from enum import StrEnum
from random import Random

from rules.war.army import Army
from rules.war.errors import EmptyArmyError
from rules.war.outcome import Battle
from rules.war.summed import fight_armored, fight_basic
from rules.war.tactical import fight_tactical


class BattleRules(StrEnum):
    BASIC = "basic"
    ARMORED = "armored"
    TACTICAL = "tactical"


_ENGINES = {
    BattleRules.BASIC: fight_basic,
    BattleRules.ARMORED: fight_armored,
    BattleRules.TACTICAL: fight_tactical,
}


def fight(rules: BattleRules, attacker: Army, defender: Army, rng: Random) -> Battle:
    if not attacker.troops or not defender.troops:
        raise EmptyArmyError
    return _ENGINES[rules](attacker, defender, rng)
