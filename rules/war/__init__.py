"""Armies and the three kinds of battle.

>>> from random import Random
>>> axe = Unit("axe", min_damage=2, max_damage=6, hp=3, armor=1)
>>> battle = fight(BattleRules.BASIC, Army.of({axe: 50}), Army.of({axe: 7}), Random(1))
>>> battle.winner, battle.defender.after.size
(<Side.ATTACKER: 'attacker'>, 3)
"""

from rules.war.army import MAX_WARRIORS, Army, Totals
from rules.war.battle import BattleRules, fight
from rules.war.outcome import Battle, Fate, Phase, Round, Side, Standing, Strike, Verdict
from rules.war.units import Speciality, Unit

__all__ = [
    "MAX_WARRIORS",
    "Army",
    "Battle",
    "BattleRules",
    "Fate",
    "Phase",
    "Round",
    "Side",
    "Speciality",
    "Standing",
    "Strike",
    "Totals",
    "Unit",
    "Verdict",
    "fight",
]
