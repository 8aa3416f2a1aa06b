"""Two armies' totals, side by side."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from heroes_lib.charts import percent
from heroes_lib.numbers import format_amount
from rules.war import Totals


class Gauge(NamedTuple):
    label: str
    width: str
    is_greater: bool


def compare(left: Totals, right: Totals) -> list[tuple[str, list[Gauge]]]:
    measures = (
        (_("Mean damage"), left.mean_damage, right.mean_damage),
        (_("Least damage"), left.least_damage, right.least_damage),
        (_("Most damage"), left.most_damage, right.most_damage),
        (_("Hit points"), left.hp, right.hp),
        (_("Warriors"), left.warriors, right.warriors),
    )
    return [(name, [_gauge(ours, theirs), _gauge(theirs, ours)]) for name, ours, theirs in measures]


def _gauge(value: float, other: float) -> Gauge:
    return Gauge(format_amount(value), percent(value, max(value, other)), value > other)
