"""An army as one field: a row for each unit type, with its warriors and its place in the melee."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from armies.display.refusals import explain
from armies.models import UnitTypes
from heroes_lib.numbers import CountField
from rules import war
from rules.errors import RuleError

_LAST_PLACE = 99
_COLUMNS = {
    "count": CountField(max_value=war.MAX_WARRIORS),
    "place": CountField(max_value=_LAST_PLACE),
}


def as_rows(army: war.Army) -> dict[str, dict[str, int]]:
    places = {key: place for place, key in enumerate(army.order, start=1)}
    return {
        unit.key: {"count": count, "place": places.get(unit.key, 0)} for unit, count in army.troops
    }


class TroopsWidget(forms.Widget):
    use_fieldset = True

    def __init__(self, unit_types: UnitTypes) -> None:
        super().__init__()
        self.unit_types = unit_types

    def id_for_label(self, id_: str) -> str:
        return ""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, dict[str, str]]:
        return {
            key: {column: data.get(f"{name}-{key}-{column}", "") for column in _COLUMNS}
            for key in self.unit_types
        }

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [(each, (value or {}).get(key, {})) for key, each in self.unit_types.items()]
        return render_to_string("admin/armies/troops.html", {"name": name, "rows": rows})


class TroopsField(forms.Field):
    def __init__(self, unit_types: UnitTypes, **kwargs: Any) -> None:
        super().__init__(widget=TroopsWidget(unit_types), **kwargs)
        self.unit_types = unit_types

    def to_python(self, value: Any) -> war.Army:
        rows = {key: self._numbers(key, typed) for key, typed in value.items()}
        counts = {
            self.unit_types[key].unit: row["count"] for key, row in rows.items() if row["count"]
        }
        melee = [unit.key for unit in counts if not unit.ranged]
        order = sorted(melee, key=lambda key: rows[key]["place"] or _LAST_PLACE)
        if not counts:
            raise ValidationError(_("An army needs at least one warrior."))
        try:
            return war.Army.of(counts, order)
        except RuleError as error:
            raise ValidationError(explain(error)) from None

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(as_rows(self.to_python(data)) != initial)
        except ValidationError:
            return True

    def _numbers(self, key: str, typed: dict[str, str]) -> dict[str, int]:
        try:
            return {column: field.clean(typed[column]) for column, field in _COLUMNS.items()}
        except ValidationError as error:
            raise ValidationError(f"{self.unit_types[key]}: {error.messages[0]}") from None
