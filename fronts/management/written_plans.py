"""Plans of three fronts as a line of JSON, with each army written as for `simulate`."""

import json
from typing import Any

from django.core.management.base import CommandError

from armies.models import UnitTypes
from battles.management.arguments import read_army
from heroes_lib.text import fold
from rules.war import Army
from rules.war.fronts import FRONTS, Plan

_EXAMPLE = '{"basic": "axe=20", "armored": "", "tactical": "cavalry=20,archer=14"}'
_LONGEST_LINE = 100_000


def write_plan(plan: Plan) -> str:
    armies = {
        front: ",".join(f"{key}={count}" for key, count in troops)
        for front, troops in plan.record.items()
    }
    return json.dumps(armies)


def read_plan(flag: str, text: str, unit_types: UnitTypes) -> Plan:
    """A front that isn't named is empty."""
    armies: dict[str, Army] = {}
    for name, army in _pairs(flag, text):
        if (front := fold(name).strip()) not in FRONTS:
            raise CommandError(f"{flag}: there is no front {name[:30]!r}; use {', '.join(FRONTS)}.")
        if front in armies:
            raise CommandError(f"{flag}: {front} is named twice.")
        if not isinstance(army, str | None):
            raise CommandError(f'{flag}: {front}: write the army as text, such as "axe=20".')
        armies[front] = read_army(f"{flag}: {front}", army or "", unit_types, may_be_empty=True)
    plan = Plan(*(armies.get(front, Army(())) for front in FRONTS))
    if not any(army.troops for army in plan.armies):
        raise CommandError(f"{flag}: a plan needs at least one warrior.")
    return plan


def _pairs(flag: str, text: str) -> tuple[tuple[str, Any], ...]:
    if len(text) > _LONGEST_LINE:
        raise CommandError(f"{flag}: a plan can have {_LONGEST_LINE:,} characters at most.")
    try:
        pairs = json.loads(text.strip().lstrip("\ufeff"), object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        pairs = None
    if not isinstance(pairs, tuple):
        raise CommandError(f"{flag}: write a plan as one JSON object, such as {_EXAMPLE}.")
    return pairs
