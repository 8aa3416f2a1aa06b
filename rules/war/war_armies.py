"""The armies that wars of three fronts are fought with, and what their types are good for."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import lru_cache
from random import Random
from statistics import fmean

from rules.war.army import Army
from rules.war.battle import BattleRules
from rules.war.blows import blow_table
from rules.war.fronts import FRONTS
from rules.war.units import Unit

#: There are only so many, so that the strongest lord's study of each can be kept.
ARMIES = 40
#: For a first war: as many of each type.
FIRST_ARMY = 0
#: More types than this don't fit on a phone's screen.
_MOST_TYPES = 5
_COUNTS = (10, 12, 16, 20, 24, 30)
_FIRST_COUNT = 12


def numbered_army(units: Sequence[Unit], number: int) -> Army:
    """One of the `ARMIES`."""
    if number == FIRST_ARMY:
        return Army.of(dict.fromkeys(units[:_MOST_TYPES], _FIRST_COUNT))
    rng = Random(number)
    chosen = rng.sample(units, min(len(units), _MOST_TYPES))
    return Army.of({unit: rng.choice(_COUNTS) for unit in chosen})


def next_army_number(last: int | None, rng: Random) -> int:
    return rng.choice([number for number in range(ARMIES) if number not in (FIRST_ARMY, last)])


def daily_army_number(day: date) -> int:
    return 1 + day.toordinal() % (ARMIES - 1)


@lru_cache(maxsize=4 * ARMIES)
def worths(army: Army) -> Mapping[Unit, tuple[float, ...]]:
    """Roughly what a warrior adds on each front, where the army's average warrior adds 1."""
    added = {unit: [_contribution(army, unit, front) for front in FRONTS] for unit in army.counts}
    averages = [fmean(column, army.counts.values()) for column in zip(*added.values(), strict=True)]
    return {
        unit: tuple(each / mean if mean else 1 for each, mean in zip(row, averages, strict=True))
        for unit, row in added.items()
    }


def best_fronts(army: Army) -> dict[Unit, BattleRules]:
    """Where each type stands out most among the army's."""
    return {unit: FRONTS[row.index(max(row))] for unit, row in worths(army).items()}


def _contribution(army: Army, unit: Unit, front: BattleRules) -> float:
    if front is BattleRules.BASIC:
        return fmean(unit.rolls)
    if front is BattleRules.ARMORED:
        # A warrior also takes the place of an average target, and good armor spoils that blow.
        usual = _mean(army, lambda target: _mean(army, lambda foe: fmean(blow_table(foe, target))))
        dealt = _mean(army, lambda foe: fmean(blow_table(unit, foe)))
        return max(0, dealt + usual - _mean(army, lambda foe: fmean(blow_table(foe, unit))))
    return unit.hp + _mean(army, lambda foe: _wound(unit, foe) - _wound(foe, unit))


def _wound(striker: Unit, target: Unit) -> float:
    return fmean(min(blow, target.hp) for blow in blow_table(striker, target))


def _mean(army: Army, measure: Callable[[Unit], float]) -> float:
    return sum(measure(unit) * count for unit, count in army.troops) / army.size
