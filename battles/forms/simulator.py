from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from armies.display.refusals import explain
from armies.models import UnitType, UnitTypes
from battles.display.simulator import PREFIXES
from battles.forms.attack import RulesField
from heroes_lib.numbers import CountField
from rules import war
from rules.errors import RuleError
from rules.war import BattleRules, Side

MOST_SAMPLES = 1_000_000


class SimulatorRow(NamedTuple):
    unit_type: UnitType
    warriors: forms.BoundField
    #: None for a ranged type.
    place: forms.BoundField | None


class SimulatorForm(forms.Form):
    rules = RulesField(initial=BattleRules.TACTICAL, required=False)
    sample = CountField(max_value=MOST_SAMPLES)

    def __init__(self, unit_types: UnitTypes, query: Mapping[str, Any]) -> None:
        # An address that names no army, such as one with only a tracker's tag, asks for nothing.
        asked = {"rules": BattleRules.TACTICAL, **query}
        names_armies = any(name[:2] in ("a.", "d.") for name in query)
        super().__init__(asked if names_armies else None, initial={"rules": asked["rules"]})
        self.unit_types = unit_types
        melee_types = sum(not each.ranged for each in unit_types.values())
        places = [("", "—"), *((place, str(place)) for place in range(1, melee_types + 1))]
        for prefix in PREFIXES.values():
            for key, unit_type in unit_types.items():
                name = f"{prefix}.{key}"
                self.fields[name] = CountField(label=unit_type.name, max_value=war.MAX_WARRIORS)
                if not unit_type.ranged:
                    self.fields[f"{name}.place"] = forms.TypedChoiceField(
                        label=_("Order"),
                        choices=places,
                        coerce=int,
                        empty_value=None,
                        required=False,
                    )

    def sides(self) -> list[tuple[str, list[SimulatorRow]]]:
        titles = (_("Attacker"), _("Defender"))
        return [(title, self._rows(prefix)) for title, prefix in zip(titles, "ad", strict=True)]

    def clean(self) -> None:
        # A shared address may name a type that has been deleted since.
        for name in self.data.keys() - self.fields.keys():
            if name[:2] in ("a.", "d.") and not name.endswith(".place") and self.data[name]:
                self.add_error(None, _("There is no unit type “%(key)s”.") % {"key": name[2:30]})
        if self.errors:
            return
        self.cleaned_data["rules"] = self.cleaned_data["rules"] or BattleRules.TACTICAL
        empty = {
            Side.ATTACKER: _("Give the attacker at least one warrior."),
            Side.DEFENDER: _("Give the defender at least one warrior."),
        }
        for side, prefix in PREFIXES.items():
            try:
                self.cleaned_data[side] = self._army(prefix)
            except RuleError as error:
                self.add_error(None, explain(error))
            else:
                if not self.cleaned_data[side].troops:
                    self.add_error(None, empty[side])

    def _army(self, prefix: str) -> war.Army:
        data = self.cleaned_data
        counts = {each.unit: data[f"{prefix}.{key}"] for key, each in self.unit_types.items()}
        places = {key: data.get(f"{prefix}.{key}.place") for key in self.unit_types}
        placed = {key: place for key, place in places.items() if place}
        return war.Army.of(counts, sorted(placed, key=placed.__getitem__))

    def _rows(self, prefix: str) -> list[SimulatorRow]:
        return [
            SimulatorRow(
                each,
                self[f"{prefix}.{key}"],
                None if each.ranged else self[f"{prefix}.{key}.place"],
            )
            for key, each in self.unit_types.items()
        ]
