"""The feats of the March."""

from rules.feats import Feat
from rules.march import LEVELS, History, Status

VETERAN_LEVEL = 5


def of_run(history: History) -> set[Feat]:
    if history.march.status is not Status.WON:
        return set()
    level = history.march.road.level
    earned = {
        Feat.THREE_GATES: True,
        Feat.UNDEFEATED: not any(step.cost for step in history.steps),
        Feat.VETERAN: level >= VETERAN_LEVEL,
        Feat.END_OF_THE_ROAD: level == max(LEVELS),
    }
    return {feat for feat, is_earned in earned.items() if is_earned}
