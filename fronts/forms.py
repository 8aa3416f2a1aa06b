"""A plan of three fronts, as the planning screen sends it."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from armies.display.grounds import GROUNDS
from armies.forms.grid import Draft, GridForm
from fronts.forecast.lords import Lord
from fronts.models.wars import WarArmy
from heroes_lib.text import fold
from rules.war import Army, BattleRules, Unit
from rules.war.fronts import FRONTS, Plan, UnevenPlanError
from rules.war.war_armies import best_fronts

FRIEND = "friend"


class OpponentForm(forms.Form):
    opponent = forms.ChoiceField(choices=[(key, key) for key in (*Lord, FRIEND)])

    @property
    def lord(self) -> Lord | None:
        chosen = self.cleaned_data["opponent"]
        return None if chosen == FRIEND else Lord(chosen)


class PlanForm(GridForm):
    """A count for each front and type, such as `basic.axe`, and the melee `order` by keys."""

    columns = tuple(f"{front}." for front in FRONTS)
    steps = ("one", "half", "all")
    first_step = "all"
    largest_count = 9999

    def __init__(self, army: WarArmy, data: Any = None, initial: Draft | None = None) -> None:
        self.army = army
        self._suits = best_fronts(army.warriors)
        names = {unit.key: army.name(unit.key) for unit in army.warriors.counts}
        super().__init__(army.warriors.counts, names, data, initial)

    def label(self, column: str, unit: Unit) -> str:
        return f"{self.names[unit.key]}, {GROUNDS[BattleRules(column.rstrip('.'))].name}"

    def is_marked(self, column: str, unit: Unit) -> bool:
        return column == f"{self._suits[unit]}."

    @property
    def order(self) -> list[str]:
        """Every melee type: those that were named, and then the rest."""
        named = fold(self.typed("order")).replace(",", " ").split()
        melee = [unit.key for unit in self.army.warriors.line]
        return [key for key in dict.fromkeys([*named, *melee]) if key in melee]

    @property
    def plan(self) -> Plan:
        by_front = zip(*map(self.placed, self.limits), strict=True)
        basic, armored, tactical = (
            dict(zip(self.limits, counts, strict=True)) for counts in by_front
        )
        return Plan(Army.of(basic), Army.of(armored), Army.of(tactical, self.order))

    def clean(self) -> None:
        unreadable = {name.partition(".")[2] for name in self.errors}
        for mismatch in self.plan.mismatches(self.army.warriors):
            if mismatch.unit_key not in unreadable:
                self.add_error(None, self._explain(mismatch))

    def draft(self) -> Draft:
        """plan.js sends a type in earlier in the same way."""
        action, _dot, key = self.typed("press").partition(".")
        order = self.order
        if action == "earlier" and key in order:
            place = order.index(key)
            order.insert(place - 1 if place else len(order), order.pop(place))
        return super().draft() | {"order": ",".join(order)}

    def _explain(self, mismatch: UnevenPlanError) -> str:
        if mismatch.placed < mismatch.available:
            message = _("%(unit)s: only %(placed)s of %(total)s are placed. Every warrior must go.")
        else:
            message = _("%(unit)s: %(placed)s are placed, but the army has only %(total)s.")
        name = self.army.name(mismatch.unit_key)
        return message % {"unit": name, "placed": mismatch.placed, "total": mismatch.available}
