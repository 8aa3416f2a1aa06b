"""A plan of three fronts, as the planning screen sends it."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from battles.models import RULES_NAMES
from fronts.forecast.lords import Lord
from fronts.models.wars import WarHost
from heroes_lib.numbers import CountField
from heroes_lib.text import fold
from rules.war import Army, Unit
from rules.war.fronts import FRONTS, Plan, UnevenPlanError

FRIEND = "friend"
#: How much of a type one press of + or − moves.
STEPS = ("one", "half", "all")
_LARGEST_COUNT = 9999
_LONGEST_TEXT = 30

#: What the fields hold, before it need add up or even be numbers.
Draft = dict[str, str]


class OpponentForm(forms.Form):
    opponent = forms.ChoiceField(choices=[(key, key) for key in (*Lord, FRIEND)])

    @property
    def lord(self) -> Lord | None:
        chosen = self.cleaned_data["opponent"]
        return None if chosen == FRIEND else Lord(chosen)


class PlanForm(forms.Form):
    """A count for each front and type, such as `basic.axe`, and the melee `order` by keys."""

    def __init__(self, host: WarHost, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.host = host
        self._units = {unit.key: unit for unit in host.army.counts}
        for front in FRONTS:
            for key in self._units:
                label = f"{host.name(key)}, {RULES_NAMES[front]}"
                self.fields[f"{front}.{key}"] = CountField(label=label, max_value=_LARGEST_COUNT)

    @property
    def order(self) -> list[str]:
        """Every melee type: those that were named, and then the rest."""
        named = fold(self._typed("order")).replace(",", " ").split()
        melee = [unit.key for unit in self.host.army.line]
        return [key for key in dict.fromkeys([*named, *melee]) if key in melee]

    @property
    def step(self) -> str:
        return step if (step := self._typed("step")) in STEPS else STEPS[-1]

    def placed(self, unit: Unit) -> list[int]:
        """On each front, taking what isn't a count as none."""
        return [self._count(f"{front}.{unit.key}") for front in FRONTS]

    @property
    def plan(self) -> Plan:
        by_front = zip(*map(self.placed, self._units.values()), strict=True)
        basic, armored, tactical = (
            dict(zip(self._units.values(), counts, strict=True)) for counts in by_front
        )
        return Plan(Army.of(basic), Army.of(armored), Army.of(tactical, self.order))

    def clean(self) -> None:
        unreadable = {name.partition(".")[2] for name in self.errors}
        for mismatch in self.plan.mismatches(self.host.army):
            if mismatch.unit_key not in unreadable:
                self.add_error(None, self._explain(mismatch))

    def draft(self) -> Draft:
        """What was typed, after the press of a button. plan.js does the same in the browser."""
        draft = {name: self._typed(name)[:_LONGEST_TEXT] for name in self.fields}
        action, _dot, field = self._typed("press").partition(".")
        order = self.order
        if action in ("more", "fewer") and field in self.fields:
            draft |= self._sent(*field.split("."), more=action == "more")
        elif action == "earlier" and field in order:
            place = order.index(field)
            order.insert(place - 1 if place else len(order), order.pop(place))
        elif action == "clear":
            draft = dict.fromkeys(draft, "")
        return draft | {"order": ",".join(order), "step": self.step}

    def _sent(self, front: str, key: str, *, more: bool) -> Draft:
        """Warriors come from those not placed yet, or with none left, from the fullest front."""
        total = self.host.army.counts[self._units[key]]
        counts = dict(zip(map(str, FRONTS), self.placed(self._units[key]), strict=True))
        step = dict(zip(STEPS, (1, (total + 1) // 2, total), strict=True))[self.step]
        if not more:
            counts[front] = max(0, counts[front] - step)
        elif (left := total - sum(counts.values())) > 0:
            counts[front] += min(step, left)
        else:
            source = max((each for each in counts if each != front), key=counts.__getitem__)
            moving = min(step, counts[source])
            counts[source] -= moving
            counts[front] += moving
        return {f"{each}.{key}": str(count or "") for each, count in counts.items()}

    def _typed(self, name: str) -> str:
        return str((self.data if self.is_bound else self.initial).get(name, ""))

    def _count(self, name: str) -> int:
        try:
            return int(self.fields[name].clean(self._typed(name)))
        except forms.ValidationError:
            return 0

    def _explain(self, mismatch: UnevenPlanError) -> str:
        if mismatch.placed < mismatch.available:
            message = _("%(unit)s: only %(placed)s of %(total)s are placed. Every warrior must go.")
        else:
            message = _("%(unit)s: %(placed)s are placed, but the host has only %(total)s.")
        name = self.host.name(mismatch.unit_key)
        return message % {"unit": name, "placed": mismatch.placed, "total": mismatch.available}
