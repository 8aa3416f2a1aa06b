"""The simulator's addresses, and the odds that it shows."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from armies.display.grounds import ShownGround
from battles.forecast import Forecast, Losses
from heroes_lib.charts import percent
from rules import war
from rules.war import BattleRules, Side

PREFIXES = {Side.ATTACKER: "a.", Side.DEFENDER: "d."}


class GroundOdds(NamedTuple):
    ground: ShownGround
    #: None until there are two armies.
    forecast: Forecast | None

    @property
    def gauge(self) -> list[str]:
        """Where the attacker's wins end, and where the draws do."""
        wins, draws = (
            (self.forecast.attacker.wins, self.forecast.draws) if self.forecast else (0, 1)
        )
        return [percent(wins), percent(wins + draws)]


class LossRow(NamedTuple):
    name: str
    attacker: Losses | None
    defender: Losses | None


def loss_rows(forecast: Forecast, names: Mapping[str, str]) -> list[LossRow]:
    ours, theirs = (
        {each.unit.key: each for each in side.losses}
        for side in (forecast.attacker, forecast.defender)
    )
    rows = [LossRow(name, ours.get(key), theirs.get(key)) for key, name in names.items()]
    return [row for row in rows if row.attacker or row.defender]


def simulator_query(rules: BattleRules, attacker: war.Army, defender: war.Army) -> dict[str, Any]:
    query: dict[str, Any] = {"rules": rules}
    for prefix, army in zip(PREFIXES.values(), (attacker, defender), strict=True):
        query |= {prefix + unit.key: count for unit, count in army.troops}
        if len(army.line) > 1:
            line = enumerate(army.line, start=1)
            query |= {f"{prefix}{unit.key}.place": place for place, unit in line}
    return query


def swap_sides(query: Mapping[str, Any]) -> dict[str, Any]:
    other = {"a.": "d.", "d.": "a."}
    return {other.get(name[:2], name[:2]) + name[2:]: value for name, value in query.items()}
