"""A host and a plan, as the planning screen and the tables of three fronts show them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.display.grounds import GROUNDS, ShownGround
from fronts.models.wars import WarHost
from rules.war import Army, BattleRules, Unit
from rules.war.fronts import FRONTS, Plan

FRONT_NAMES = {
    BattleRules.BASIC: gettext_lazy("Field front (Basic)"),
    BattleRules.ARMORED: gettext_lazy("Walls front (Armored)"),
    BattleRules.TACTICAL: gettext_lazy("Forest front (Tactical)"),
}
SHORT_NAMES = {rules: ground.name for rules, ground in GROUNDS.items()}


class Troop(NamedTuple):
    key: str
    name: str
    count: int  # type: ignore[assignment]


class ShownFront(NamedTuple):
    ground: ShownGround
    size: int
    troops: list[Troop]


def troops_of(army: Army, host: WarHost) -> list[Troop]:
    """The archers, and then the line in its order."""
    counts = army.counts
    return [Troop(unit.key, host.name(unit.key), counts[unit]) for unit in army.ranged + army.line]


def show_plan(plan: Plan, host: WarHost) -> list[ShownFront]:
    return [
        ShownFront(GROUNDS[front], army.size, troops_of(army, host))
        for front, army in zip(FRONTS, plan.armies, strict=True)
    ]


def show_planning(form: Any) -> dict[str, Any]:
    """`form` is a `PlanForm`."""
    host, plan = form.host, form.plan
    on_third = {unit.key: count for unit, count in plan.tactical.troops}
    return {
        "form": form,
        "specialities": [
            (host.name(unit.key), line)
            for unit in host.army.counts
            for line in _specialities(unit, host)
        ],
        "fronts": show_plan(plan, host),
        "line": [Troop(key, host.name(key), on_third.get(key, 0)) for key in form.order],
        "left": sum(max(0, form.rest(unit)) for unit in host.army.counts),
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
