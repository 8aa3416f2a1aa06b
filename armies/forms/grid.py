"""The −/+ grid: a row for each unit type, and a count in each of its columns.

Its buttons work without scripts, through `draft`. static/js/grid.js does the same in the browser.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from armies.display.grid import STEP_NAMES, Cell, Row
from armies.forms.base import ActionForm
from heroes_lib.numbers import CountField
from rules.war import MAX_WARRIORS, Unit

#: What the fields hold, before it need add up or even be numbers.
Draft = dict[str, str]
_LONGEST_TEXT = 40


class GridForm(ActionForm):
    #: A field's name is its column's followed by the type's key.
    columns: Sequence[str] = ("count_",)
    steps: Sequence[str] = ("one", "ten", "half", "all")
    first_step = "ten"
    largest_count = MAX_WARRIORS

    def __init__(
        self,
        limits: Mapping[Unit, int],
        names: Mapping[str, str],
        data: Any = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        """`limits` are how many of each type there are to place, and `names` go by key."""
        super().__init__(data, initial=dict(initial or {}))
        self.limits, self.names = limits, names
        for column in self.columns:
            for unit in limits:
                field = CountField(label=self.label(column, unit), max_value=self.largest_count)
                self.fields[column + unit.key] = field
        if "press" in self.initial:
            self.initial = self.draft()

    def label(self, column: str, unit: Unit) -> str:
        return self.names[unit.key]

    def price(self, unit: Unit) -> int:
        return 0

    def is_marked(self, column: str, unit: Unit) -> bool:
        return False

    def room(self, unit: Unit) -> int:
        """How many more of the type can be placed."""
        return self.rest(unit)

    def typed(self, name: str) -> str:
        return str((self.data if self.is_bound else self.initial).get(name, ""))

    def placed(self, unit: Unit) -> list[int]:
        """In each column, taking what isn't a count as none."""
        return [self._count(column + unit.key) for column in self.columns]

    def rest(self, unit: Unit) -> int:
        return self.limits[unit] - sum(self.placed(unit))

    @property
    def is_draft(self) -> bool:
        """A button of the grid sent the form, and nothing is to be done yet."""
        return "press" in self.data

    @property
    def step(self) -> str:
        return step if (step := self.typed("step")) in self.steps else self.first_step

    @property
    def step_choices(self) -> list[tuple[str, Any]]:
        return [(step, STEP_NAMES[step]) for step in self.steps]

    @property
    def state(self) -> str:
        """How many are placed: none, some, all, or "over" for too many."""
        if any(self.room(unit) < 0 for unit in self.limits):
            return "over"
        if not any(any(self.placed(unit)) for unit in self.limits):
            return "none"
        return "some" if any(map(self.rest, self.limits)) else "all"

    def rows(self) -> list[Row]:
        return [
            Row(
                unit,
                self.names[unit.key],
                self.price(unit),
                limit,
                self.rest(unit),
                [Cell(c, self[c + unit.key], self.is_marked(c, unit)) for c in self.columns],
            )
            for unit, limit in self.limits.items()
        ]

    def draft(self) -> Draft:
        """What was typed, after the press of a button."""
        kept = [name for name in self.fields if name.startswith((*self.columns, "name"))]
        draft = {name: self.typed(name)[:_LONGEST_TEXT] for name in kept}
        action, _dot, subject = self.typed("press").partition(".")
        for unit, limit in self.limits.items():
            names = [column + unit.key for column in self.columns]
            if action in ("more", "fewer") and subject in names:
                counts = self._moved(unit, names.index(subject), more=action == "more")
            elif action == "fill":
                counts = [{"all": limit, "half": limit // 2}.get(subject, 0)] * len(names)
            else:
                continue
            draft |= {name: str(count or "") for name, count in zip(names, counts, strict=True)}
        return draft | {"step": self.step}

    def _moved(self, unit: Unit, place: int, *, more: bool) -> list[int]:
        """Warriors come from those not placed yet, or with none left, from the fullest column."""
        counts, limit = self.placed(unit), self.limits[unit]
        step = {"one": 1, "ten": 10, "half": (limit + 1) // 2, "all": limit}[self.step]
        if not more:
            counts[place] = max(0, counts[place] - step)
        elif (room := self.room(unit)) > 0:
            counts[place] += min(step, room)
        elif others := [each for each in range(len(counts)) if each != place]:
            source = max(others, key=counts.__getitem__)
            moving = min(step, counts[source])
            counts[source] -= moving
            counts[place] += moving
        return counts

    def _count(self, name: str) -> int:
        try:
            return int(self.fields[name].clean(self.typed(name)))
        except forms.ValidationError:
            return 0
