"""A table of bonuses, a row for each unit type, edited as one field."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from armies.models import UnitTypes
from heroes_lib.numbers import PercentField
from rules.war.units import MAX_BONUS

_KINDS = ("damage", "armor")
_BONUS = PercentField(min_value=0, max_value=MAX_BONUS, required=False)


class SpecialitiesWidget(forms.Widget):
    use_fieldset = True

    def __init__(self, enemies: UnitTypes) -> None:
        super().__init__()
        self.enemies = enemies

    def id_for_label(self, id_: str) -> str:
        return ""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> dict[str, dict[str, str]]:
        return {
            key: {kind: data.get(f"{name}-{key}-{kind}", "") for kind in _KINDS}
            for key in self.enemies
        }

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        rows = [(enemy, (value or {}).get(key, {})) for key, enemy in self.enemies.items()]
        return render_to_string("admin/armies/specialities.html", {"name": name, "rows": rows})


class SpecialitiesField(forms.Field):
    def __init__(self, enemies: UnitTypes, **kwargs: Any) -> None:
        super().__init__(widget=SpecialitiesWidget(enemies), required=False, **kwargs)
        self.enemies = enemies

    def to_python(self, value: Any) -> dict[str, dict[str, int]]:
        specialities = {}
        for key, typed in value.items():
            try:
                bonuses = {kind: _BONUS.clean(typed[kind]) or 0 for kind in _KINDS}
            except ValidationError as error:
                raise ValidationError(
                    _("Against “%(enemy)s”: %(bonuses)s")
                    % {"enemy": self.enemies[key], "bonuses": error.messages[0]}
                ) from None
            if any(bonuses.values()):
                specialities[key] = bonuses
        return specialities
