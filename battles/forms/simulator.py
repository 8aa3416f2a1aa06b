"""Two armies on the grid. All of it lives in the address, so that a result can be shared."""

from collections.abc import Mapping
from itertools import count
from math import inf
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.display.refusals import explain
from armies.forms.grid import Draft, GridForm
from armies.models import UnitTypes
from battles.display.simulator import PREFIXES
from battles.forms.attack import RulesField
from heroes_lib.numbers import CountField
from rules import war
from rules.errors import RuleError
from rules.war import BattleRules, Side, Unit

MOST_SAMPLES = 1_000_000
_LAST_PLACE = 99


class Place(NamedTuple):
    """A type in a melee order."""

    key: str
    name: str
    #: The field that holds its count.
    field: str
    is_present: bool


class SimulatorForm(GridForm):
    columns = tuple(PREFIXES.values())
    steps = ("one", "ten")
    first_step = "one"

    rules = RulesField(required=False)
    sample = CountField(label=gettext_lazy("Sample battle"), max_value=MOST_SAMPLES)

    def __init__(self, unit_types: UnitTypes, query: Mapping[str, str]) -> None:
        units = [each.unit for each in unit_types.values()]
        self.melee = [unit for unit in units if not unit.ranged]
        self.titles = dict(zip(self.columns, (_("Attacker"), _("Defender")), strict=True))
        limits = dict.fromkeys(units, len(Side) * war.MAX_WARRIORS)
        super().__init__(limits, {key: each.name for key, each in unit_types.items()}, query)
        for column in self.columns:
            for unit in self.melee:
                label = f"{self.label(column, unit)}, {_('Order').lower()}"
                self.fields[_place(column, unit)] = CountField(label=label, max_value=_LAST_PLACE)

    def label(self, column: str, unit: Unit) -> str:
        return f"{self.titles[column]}, {self.names[unit.key]}"

    @property
    def chosen_rules(self) -> BattleRules:
        self.is_valid()
        return self.cleaned_data.get("rules") or BattleRules.TACTICAL

    @property
    def armies(self) -> tuple[war.Army, war.Army] | None:
        """None until both have a warrior and nothing is wrong."""
        if not self.is_valid():
            return None
        attacker, defender = map(self._army, self.columns)
        return (attacker, defender) if attacker.troops and defender.troops else None

    def lines(self) -> list[tuple[str, list[Place]]]:
        return [
            (
                title,
                [
                    Place(
                        unit.key, self.names[unit.key], column + unit.key, self._has(column, unit)
                    )
                    for unit in self._line(column)
                ],
            )
            for column, title in self.titles.items()
        ]

    def clean(self) -> None:
        # A shared address may name a type that has been deleted since.
        for name in sorted(self.data.keys() - self.fields.keys()):
            if name.startswith(self.columns) and not name.endswith(".place") and self.data[name]:
                self.add_error(None, _("There is no unit type “%(key)s”.") % {"key": name[2:30]})
        for column, title in self.titles.items():
            places = [place for place in self._places(column).values() if place]
            if shared := [place for place in places if places.count(place) > 1]:
                message = _("%(side)s: two types have place %(place)s in the melee order.")
                self.add_error(None, message % {"side": title, "place": shared[0]})
            try:
                self._army(column)
            except RuleError as error:
                self.add_error(None, explain(error))

    def draft(self) -> Draft:
        """Also sends a type in earlier, or from the first place to the last."""
        draft = super().draft() | {"rules": self.chosen_rules}
        for column in self.columns:
            line = [unit for unit in self._line(column) if self._has(column, unit)]
            for place, unit in enumerate(line.copy()):
                if self.typed("press") == f"earlier.{column}{unit.key}":
                    line.remove(unit)
                    line.insert(place - 1 if place else len(line), unit)
            draft |= {_place(column, unit): "" for unit in self.melee}
            draft |= {_place(column, unit): str(place) for place, unit in enumerate(line, start=1)}
        return {name: value for name, value in draft.items() if value and name != "sample"}

    def _army(self, column: str) -> war.Army:
        counts = {unit: self._count(column + unit.key) for unit in self.limits}
        return war.Army.of(counts, [unit.key for unit in self._line(column)])

    def _has(self, column: str, unit: Unit) -> bool:
        return self._count(column + unit.key) > 0

    def _places(self, column: str) -> dict[Unit, int]:
        """Those of the types that are present, with 0 where none is given."""
        present = [unit for unit in self.melee if self._has(column, unit)]
        return {unit: self._count(_place(column, unit)) for unit in present}

    def _line(self, column: str) -> list[Unit]:
        """A type keeps its given place, the others fill the gaps, and the absent follow."""
        given = self._places(column)
        gaps = (place for place in count(1) if place not in given.values())
        places = {unit: place or next(gaps) for unit, place in given.items()}
        return sorted(self.melee, key=lambda unit: places.get(unit, inf))


def _place(column: str, unit: Unit) -> str:
    return f"{column}{unit.key}.place"
