"""A forecast as pages show it."""

from dataclasses import dataclass
from typing import NamedTuple

from armies.models import UnitType, UnitTypes
from battles.forecast import Forecast, Losses, Prospect
from heroes_lib.charts import percent


class Band(NamedTuple):
    """One part of the bar of outcomes."""

    kind: str
    start: str
    width: str


@dataclass(frozen=True)
class Odds:
    forecast: Forecast
    unit_types: UnitTypes

    @property
    def attacker_dead(self) -> float:
        return sum(losses.mean for losses in self.forecast.attacker.losses)

    @property
    def defender_dead(self) -> float:
        return sum(losses.mean for losses in self.forecast.defender.losses)

    @property
    def bands(self) -> list[Band]:
        wins, draws = self.forecast.attacker.wins, self.forecast.draws
        return [
            Band("attacker", percent(0), percent(wins)),
            Band("draw", percent(wins), percent(draws)),
            Band("defender", percent(wins + draws), percent(self.forecast.defender.wins)),
        ]

    @property
    def attacker_losses(self) -> list[tuple[UnitType, Losses]]:
        return self._by_type(self.forecast.attacker)

    @property
    def defender_losses(self) -> list[tuple[UnitType, Losses]]:
        return self._by_type(self.forecast.defender)

    def _by_type(self, prospect: Prospect) -> list[tuple[UnitType, Losses]]:
        return [(self.unit_types[losses.unit.key], losses) for losses in prospect.losses]
