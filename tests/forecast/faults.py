"""Off-by-one errors to plant in either engine: patches that bend what a step takes or gives."""

from dataclasses import replace
from inspect import signature
from unittest.mock import patch

import numpy as np

from battles.forecast import summed, tactical
from battles.forecast.tactical import NOBODY, Batch
from battles.forecast.warriors import Warriors
from rules.war import Army, BattleRules, field
from rules.war import summed as rules_summed
from rules.war import tactical as rules_tactical
from rules.war.blows import blow_table
from rules.war.field import FieldArmy

BASIC, ARMORED, TACTICAL = BattleRules


def taking(owner, name, **changes):
    """The step gets each named argument through its change."""
    step = getattr(owner, name)
    parameters = signature(step)

    def faulty(*args, **kwargs):
        given = parameters.bind(*args, **kwargs).arguments
        return step(**given | {key: change(given[key]) for key, change in changes.items()})

    return patch.object(owner, name, faulty)


def giving(owner, name, change):
    """The step's result goes through the change, which also sees the step's first argument."""
    step = getattr(owner, name)
    return patch.object(
        owner, name, lambda first, *args, **kwargs: change(step(first, *args, **kwargs), first)
    )


def fleeing_when(owner, condition):
    return patch.object(owner, "flees", property(condition))


def one_more(number):
    return number + 1


def one_fewer(number):
    return number - (number > 0)


def with_one_more(army):
    return army.plus({army.troops[0][0]: 1})


def tougher(army):
    return Army.of({replace(unit, hp=unit.hp + 1): n for unit, n in army.troops}, army.order)


def without_lone_survivors(lines, batch):
    lone = batch.alive[np.arange(len(batch.alive))[:, None], lines] == 1
    return np.where(lone, NOBODY, lines)


def heavier_blows(striker, target):
    return tuple(blow + 1 for blow in blow_table(striker, target))


FORECAST_FAULTS = {
    "flight at exactly half": (
        TACTICAL,
        patch.object(tactical, "flees", lambda alive, counts: 2 * alive.sum(-1) <= counts.sum(-1)),
    ),
    "a hit point too many": (TACTICAL, taking(Warriors, "__init__", full_hp=one_more)),
    "an arrow too many": (TACTICAL, taking(Batch, "take_arrows", arrows=one_more)),
    "a pair too few": (TACTICAL, taking(Warriors, "take_paired", blows=one_fewer)),
    "a striker too few": (TACTICAL, taking(Batch, "take_melee", blows=one_fewer)),
    "a scattered blow too many": (TACTICAL, taking(Warriors, "take_scattered", blows=one_more)),
    "a lone survivor out of the line": (
        TACTICAL,
        giving(Batch, "line_up", without_lone_survivors),
    ),
    "the archers not struck first": (
        TACTICAL,
        taking(Batch, "unopposed_targets", archers_first=np.zeros_like),
    ),
    "a round too many": (
        TACTICAL,
        giving(Batch, "melee", lambda rounds, batch: rounds + len(batch.alive) // 2),
    ),
    "a roll too many": (BASIC, taking(summed, "_dice", army=with_one_more)),
    "an armored blow too many": (ARMORED, taking(summed, "_dice", army=with_one_more)),
}

RULES_FAULTS = {
    "flight at exactly half": (
        TACTICAL,
        fleeing_when(FieldArmy, lambda self: 2 * self.standing.warriors <= self.army.size),
    ),
    "a hit point too many": (TACTICAL, taking(FieldArmy, "__init__", army=tougher)),
    "a blow too heavy": (TACTICAL, patch.object(field, "blow_table", heavier_blows)),
    "a scattered blow too few": (TACTICAL, taking(FieldArmy, "take_scattered", blows=one_fewer)),
    "a pair too few": (TACTICAL, taking(rules_tactical, "_melee", pairs=one_fewer)),
    "a spare warrior too many": (TACTICAL, taking(rules_tactical, "_melee", count=one_more)),
    "a point of damage too few": (ARMORED, taking(rules_summed, "greater", attacker=one_fewer)),
    "a roll too many": (BASIC, taking(rules_summed, "_bare_rolls", army=with_one_more)),
    "an armored blow too many": (
        ARMORED,
        taking(rules_summed, "_blows_through_armor", army=with_one_more),
    ),
}
