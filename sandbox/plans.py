"""Plans of three fronts for scripted players."""

from collections import Counter
from random import Random

from rules.war import Army, Unit
from rules.war.fronts import FRONTS, Plan, PlanRecord


def random_plan(army: Army, rng: Random) -> Plan:
    fronts = [Counter[Unit]() for _ in FRONTS]
    for unit, count in army.troops:
        for front in rng.choices(fronts, [rng.random() for _ in fronts], k=count):
            front[unit] += 1
    return Plan(*map(Army.of, fronts))


def as_fields(plan: PlanRecord) -> dict[str, int]:
    """As the planning screen sends it."""
    return {f"{front}.{key}": count for front, troops in plan.items() for key, count in troops}
