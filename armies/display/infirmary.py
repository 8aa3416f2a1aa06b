"""Who is coming back from the infirmary, and when."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import NamedTuple

from armies.display.armies import ShownTroop
from armies.models import Commander, UnitTypes

#: A bad day makes dozens of waves. The last row then stands for all the later ones.
_MOST_ROWS = 3


class Returning(NamedTuple):
    by: datetime
    troops: list[ShownTroop]


def show_infirmary(commander: Commander, unit_types: UnitTypes) -> list[Returning]:
    wounded = list(commander.wounded.all()) if commander.wounded_due_at else []
    times = sorted({each.returns_at for each in wounded})
    rows = defaultdict[datetime, Counter[str]](Counter)
    for each in wounded:
        by = each.returns_at if each.returns_at in times[: _MOST_ROWS - 1] else times[-1]
        rows[by][each.unit_type_id] += each.count
    return [
        Returning(
            by,
            [
                ShownTroop(key, each.name, counts[key])
                for key, each in unit_types.items()
                if counts[key]
            ],
        )
        for by, counts in rows.items()
    ]
