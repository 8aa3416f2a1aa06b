"""The simulator's addresses. All of its input lives in them, so a result can be shared."""

from collections.abc import Mapping
from typing import Any

from rules import war
from rules.war import BattleRules, Side

PREFIXES = {Side.ATTACKER: "a", Side.DEFENDER: "d"}


def simulator_query(rules: BattleRules, attacker: war.Army, defender: war.Army) -> dict[str, Any]:
    query: dict[str, Any] = {"rules": rules}
    for prefix, army in zip(PREFIXES.values(), (attacker, defender), strict=True):
        query |= {f"{prefix}.{unit.key}": count for unit, count in army.troops}
        if len(army.line) > 1:
            line = enumerate(army.line, start=1)
            query |= {f"{prefix}.{unit.key}.place": place for place, unit in line}
    return query


def swap_sides(query: Mapping[str, Any]) -> dict[str, Any]:
    other = {"a.": "d.", "d.": "a."}
    return {other.get(name[:2], name[:2]) + name[2:]: value for name, value in query.items()}
