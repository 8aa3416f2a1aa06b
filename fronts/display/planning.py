"""A host and a plan, as the planning screen and the tables of three fronts show them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from fronts.models.wars import WarHost
from rules.war import Army, BattleRules, Unit
from rules.war.fronts import FRONTS, Plan
from rules.war.hosts import best_fronts

FRONT_NAMES = {
    BattleRules.BASIC: gettext_lazy("Basic front"),
    BattleRules.ARMORED: gettext_lazy("Armored front"),
    BattleRules.TACTICAL: gettext_lazy("Tactical front"),
}
SHORT_NAMES = {
    BattleRules.BASIC: pgettext_lazy("front", "Basic"),
    BattleRules.ARMORED: pgettext_lazy("front", "Armored"),
    BattleRules.TACTICAL: pgettext_lazy("front", "Tactical"),
}
_WHAT_WINS = {
    BattleRules.BASIC: gettext_lazy("Damage alone"),
    BattleRules.ARMORED: gettext_lazy("Damage less armor"),
    BattleRules.TACTICAL: gettext_lazy("Hit points left"),
}


class Troop(NamedTuple):
    key: str
    name: str
    count: int  # type: ignore[assignment]


class ShownFront(NamedTuple):
    rules: BattleRules
    name: str
    what_wins: str
    size: int
    troops: list[Troop]


class Cell(NamedTuple):
    front: BattleRules
    field: Any
    suits: bool


class Row(NamedTuple):
    """One type on the planning screen."""

    unit: Unit
    name: str
    total: int
    left: int
    specialities: list[str]
    cells: list[Cell]


def troops_of(army: Army, host: WarHost) -> list[Troop]:
    """The archers, and then the line in its order."""
    counts = army.counts
    return [Troop(unit.key, host.name(unit.key), counts[unit]) for unit in army.ranged + army.line]


def show_plan(plan: Plan, host: WarHost) -> list[ShownFront]:
    return [
        ShownFront(
            front, str(SHORT_NAMES[front]), str(_WHAT_WINS[front]), army.size, troops_of(army, host)
        )
        for front, army in zip(FRONTS, plan.armies, strict=True)
    ]


def show_planning(form: Any) -> dict[str, Any]:
    """`form` is a `PlanForm`."""
    host, plan = form.host, form.plan
    suits = best_fronts(host.army)
    rows = [
        Row(
            unit,
            host.name(unit.key),
            total,
            total - sum(form.placed(unit)),
            _specialities(unit, host),
            [Cell(front, form[f"{front}.{unit.key}"], front is suits[unit]) for front in FRONTS],
        )
        for unit, total in host.army.troops
    ]
    on_third = {unit.key: count for unit, count in plan.tactical.troops}
    return {
        "form": form,
        "rows": rows,
        "fronts": show_plan(plan, host),
        "line": [Troop(key, host.name(key), on_third.get(key, 0)) for key in form.order],
        "left": sum(max(0, row.left) for row in rows),
        "is_over": any(row.left < 0 for row in rows),
        "steps": [("one", _("one")), ("half", _("half")), ("all", _("all"))],
    }


def _specialities(unit: Unit, host: WarHost) -> list[str]:
    lines = []
    for each in unit.specialities:
        bonuses = (
            (each.damage_bonus, _("+%(percent)s%% damage")),
            (each.armor_bonus, _("+%(percent)s%% armor")),
        )
        words = ", ".join(text % {"percent": percent} for percent, text in bonuses if percent)
        if words and each.against in host.unit_names:
            facts = {"enemy": host.name(each.against), "bonuses": words}
            lines.append(_("Against “%(enemy)s”: %(bonuses)s") % facts)
    return lines
