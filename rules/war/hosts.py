"""The hosts that wars of three fronts are fought with, and what their types are good for."""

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
HOSTS = 40
#: For a first war: as many of each type.
FIRST_HOST = 0
#: More types than this don't fit on a phone's screen.
_MOST_TYPES = 5
_COUNTS = (10, 12, 16, 20, 24, 30)
_FIRST_COUNT = 12


def numbered_host(units: Sequence[Unit], number: int) -> Army:
    """One of the `HOSTS`."""
    if number == FIRST_HOST:
        return Army.of(dict.fromkeys(units[:_MOST_TYPES], _FIRST_COUNT))
    rng = Random(number)
    chosen = rng.sample(units, min(len(units), _MOST_TYPES))
    return Army.of({unit: rng.choice(_COUNTS) for unit in chosen})


def next_host_number(last: int | None, rng: Random) -> int:
    return rng.choice([number for number in range(HOSTS) if number not in (FIRST_HOST, last)])


def daily_host_number(day: date) -> int:
    return 1 + day.toordinal() % (HOSTS - 1)


@lru_cache(maxsize=4 * HOSTS)
def worths(host: Army) -> Mapping[Unit, tuple[float, ...]]:
    """Roughly what a warrior adds on each front, where the host's average warrior adds 1."""
    added = {unit: [_contribution(host, unit, front) for front in FRONTS] for unit in host.counts}
    averages = [fmean(column, host.counts.values()) for column in zip(*added.values(), strict=True)]
    return {
        unit: tuple(each / mean if mean else 1 for each, mean in zip(row, averages, strict=True))
        for unit, row in added.items()
    }


def best_fronts(host: Army) -> dict[Unit, BattleRules]:
    """Where each type stands out most among the host's."""
    return {unit: FRONTS[row.index(max(row))] for unit, row in worths(host).items()}


def _contribution(host: Army, unit: Unit, front: BattleRules) -> float:
    if front is BattleRules.BASIC:
        return fmean(unit.rolls)
    if front is BattleRules.ARMORED:
        # A warrior also takes the place of an average target, and good armor spoils that blow.
        usual = _mean(host, lambda target: _mean(host, lambda foe: fmean(blow_table(foe, target))))
        dealt = _mean(host, lambda foe: fmean(blow_table(unit, foe)))
        return max(0, dealt + usual - _mean(host, lambda foe: fmean(blow_table(foe, unit))))
    return unit.hp + _mean(host, lambda foe: _wound(unit, foe) - _wound(foe, unit))


def _wound(striker: Unit, target: Unit) -> float:
    return fmean(min(blow, target.hp) for blow in blow_table(striker, target))


def _mean(host: Army, measure: Callable[[Unit], float]) -> float:
    return sum(measure(unit) * count for unit, count in host.troops) / host.size
