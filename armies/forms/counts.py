"""Forms with a number for each unit type: splitting, dismissing and recruiting."""

from contextlib import suppress
from typing import NamedTuple

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from armies.display.armies import ShownArmy
from armies.forms.base import ActionForm, army_name_field
from armies.models import Counts, UnitType, UnitTypes, by_unit, prices_of
from heroes_lib.numbers import CountField
from heroes_lib.refusals import StaleFormError
from rules import war
from rules.errors import RuleError
from rules.war.errors import NotEnoughWarriorsError
from rules.war.recruiting import most_recruits, price_of

_NO_GOLD_LEFT = _("The gold left won't buy even one.")
_NO_ROOM_LEFT = _("The army has no room for more.")


class CountRow(NamedTuple):
    unit_type: UnitType
    field: forms.BoundField
    #: How many the army has now.
    present: int


class CountsForm(ActionForm):
    """Its shortcut and preview buttons draw the form again, filled in, and change nothing."""

    def __init__(self, army: ShownArmy, data: QueryDict | None) -> None:
        super().__init__(data.copy() if data else None)
        self.army = army
        self.unit_types: UnitTypes = army.unit_types
        self.present = {unit.key: count for unit, count in army.value.troops}
        for key, unit_type in self.unit_types.items():
            self.fields[f"count_{key}"] = CountField(
                label=unit_type.name, max_value=war.MAX_WARRIORS
            )
        self.is_draft = "shortcut" in self.data or "preview" in self.data
        self.shortcut, _, self.shortcut_key = self.data.get("shortcut", "").partition(":")
        for key in self.unit_types:
            if self.shortcut_key in ("", key) and (count := self.shortcut_count(key)) is not None:
                self.data[f"count_{key}"] = str(count or "")  # type: ignore[index]

    def shortcut_count(self, key: str) -> int | None:
        present = self.present.get(key, 0)
        return {"half": present // 2, "all": present}.get(self.shortcut)

    @property
    def is_confirmed(self) -> bool:
        return self.is_valid() and not self.is_draft

    @property
    def counts(self) -> dict[str, int]:
        """What has been typed, leaving out whatever isn't a number."""
        counts = {}
        for key in self.unit_types:
            with suppress(ValidationError):
                counts[key] = self.fields[f"count_{key}"].clean(self[f"count_{key}"].value())
        return counts

    @property
    def chosen(self) -> dict[war.Unit, int]:
        return by_unit(self.counts, self.unit_types)

    @property
    def stamp(self) -> int:
        """The state of things that the page was drawn for."""
        try:
            return int(self.data.get("stamp", ""))
        except ValueError:
            raise StaleFormError from None

    def rows(self) -> list[CountRow]:
        return [
            CountRow(unit_type, self[f"count_{key}"], self.present.get(key, 0))
            for key, unit_type in self.unit_types.items()
        ]

    def wrong_counts(self) -> list[forms.BoundField]:
        """While there are any, a preview would show what the form won't do."""
        return [row.field for row in self.rows() if row.field.errors]

    def field_at_fault(self, error: RuleError) -> str | None:
        return f"count_{error.unit_key}" if isinstance(error, NotEnoughWarriorsError) else None

    def _preview(self, value: war.Army) -> ShownArmy:
        return ShownArmy(None, value, self.unit_types)


class LeavingForm(CountsForm):
    """Some of an army's warriors leave it."""

    def rows(self) -> list[CountRow]:
        return [row for row in super().rows() if row.present or row.field.errors]

    def clean(self) -> None:
        # The service has the last word on a form that is sent, as the army may have changed.
        if self.is_draft:
            with self.showing_refusals():
                self.army.value.minus(self.chosen)

    def outcome(self) -> tuple[ShownArmy, ShownArmy] | None:
        """Those who stay and those who leave."""
        try:
            staying = self.army.value.minus(self.chosen)
        except RuleError:
            return None
        return self._preview(staying), self._preview(war.Army.of(self.chosen))


class SplitForm(LeavingForm):
    name = army_name_field(label=_("New army's name"), required=False)


class RecruitForm(CountsForm):
    def __init__(self, army: ShownArmy, gold: int, data: QueryDict | None) -> None:
        self.gold = gold
        super().__init__(army, data)

    def shortcut_count(self, key: str) -> int | None:
        if self.shortcut != "most":
            return None
        others = self.counts | {key: 0}
        size = self.army.value.size + sum(others.values())
        return most_recruits(size, self.gold - self._price_of(others), self.unit_types[key].price)

    def clean(self) -> None:
        if not self.is_draft and self.data.get("prices", self.prices) != self.prices:
            raise ValidationError(_("The prices have changed. Check the cost, and send it again."))
        if self.shortcut == "most" and self.counts.get(key := self.shortcut_key) == 0:
            short = self.gold_left < self.unit_types[key].price
            self.add_error(f"count_{key}", _NO_GOLD_LEFT if short else _NO_ROOM_LEFT)

    @property
    def prices(self) -> str:
        return " ".join(str(each.price) for each in self.unit_types.values())

    @property
    def cost(self) -> int:
        return self._price_of(self.counts)

    @property
    def gold_left(self) -> int:
        return self.gold - self.cost

    def _price_of(self, counts: Counts) -> int:
        return price_of(by_unit(counts, self.unit_types), prices_of(self.unit_types))


class RaiseArmyForm(RecruitForm):
    name = army_name_field(label=_("New army's name"), required=False)
