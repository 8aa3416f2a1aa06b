"""The geometry of the site's SVG charts.

Coordinates are percentages, so that a chart fills any width while its text keeps its size. They
are formatted here because a template would write 12.5 as "12,5" in Russian.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from heroes_lib.numbers import format_number

_MOST_X_LABELS = 8
_MOST_DOTS = 30


class Point(NamedTuple):
    x: str
    y: str


class Tick(NamedTuple):
    at: str
    label: str


@dataclass(frozen=True)
class Line:
    name: str
    segments: list[tuple[Point, Point]]
    dots: list[Point]


@dataclass(frozen=True)
class LineChart:
    description: str
    lines: list[Line]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    #: Points of the first line that deserve attention.
    marks: list[Point]


def percent(part: float, whole: float = 1) -> str:
    return f"{100 * part / whole if whole else 0:.1f}%"


def line_chart(
    description: str,
    series: Sequence[tuple[str, Sequence[float]]],
    *,
    first_x: int = 0,
    reach: float = 0,
    marked: Sequence[int] = (),
    y_label: Callable[[float], str] = format_number,
) -> LineChart:
    """One or two named series of one length. The y axis covers them, zero and `reach`."""
    values = [0, reach, *(value for _, points in series for value in points)]
    levels = _round_levels(min(values), max(values))
    length = len(series[0][1])

    def x(index: int) -> str:
        return percent(index, length - 1) if length > 1 else "50%"

    def y(value: float) -> str:
        return percent(levels[-1] - value, levels[-1] - levels[0])

    paths = [[Point(x(i), y(value)) for i, value in enumerate(points)] for _, points in series]
    return LineChart(
        description,
        lines=[
            Line(name, list(pairwise(path)), path if length <= _MOST_DOTS else [])
            for (name, _), path in zip(series, paths, strict=True)
        ],
        x_ticks=[
            Tick(x(index), str(first_x + index))
            for index in range(0, length, math.ceil(length / _MOST_X_LABELS))
        ],
        y_ticks=[Tick(y(level), y_label(level)) for level in levels],
        marks=[paths[0][index] for index in marked],
    )


def _round_levels(low: float, high: float) -> list[int]:
    """
    >>> _round_levels(-130, 31), _round_levels(0, 100)
    ([-150, -100, -50, 0, 50], [0, 25, 50, 75, 100])
    """
    rough = max(1, (high - low) / 4)
    scale = 10 ** math.floor(math.log10(rough))
    steps = (scale, 2 * scale, 5 * scale // 2, 5 * scale, 10 * scale)
    step = next(step for step in steps if step >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
