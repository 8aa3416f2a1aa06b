"""The infirmary: most of the warriors that a player loses in defence come back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from rules.war.units import Unit

WAVES = 3


class Wave(NamedTuple):
    returns_at: datetime
    warriors: Counter[Unit]


@dataclass(frozen=True)
class Infirmary:
    #: Of the fallen. 0 closes the infirmary.
    percent: int
    #: Until the last wave returns.
    stay: timedelta

    def dead(self, fallen: Mapping[Unit, int]) -> Counter[Unit]:
        """Rounded down, so that a small army doesn't lose more than its share."""
        return +Counter({unit: n * (100 - self.percent) // 100 for unit, n in fallen.items()})

    def admit(self, fallen: Mapping[Unit, int], now: datetime) -> list[Wave]:
        """The wounded, in waves as equal as can be, the larger first."""
        wounded = Counter(fallen) - self.dead(fallen)
        waves = (
            Wave(
                now + self.stay * number / WAVES,
                +Counter({unit: (n + WAVES - number) // WAVES for unit, n in wounded.items()}),
            )
            for number in range(1, WAVES + 1)
        )
        return [wave for wave in waves if wave.warriors]


def roused(beds: Sequence[int], militia_size: int) -> list[int]:
    """How many of each group of wounded get up to join a militia, the first groups first.

    Otherwise every militia that fell would come back beside the next, for nothing.

    >>> roused([6, 9, 9, 4], militia_size=20)
    [6, 9, 5, 0]
    """
    taken: list[int] = []
    for count in beds:
        taken.append(min(count, militia_size - sum(taken)))
    return taken
