"""An army and a plan, as the planning screen and the tables of three fronts show them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.display.grounds import GROUNDS, ShownGround
from fronts.models.wars import WarArmy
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


def troops_of(sent: Army, army: WarArmy) -> list[Troop]:
    """The archers, and then the line in its order."""
    counts = sent.counts
    return [Troop(unit.key, army.name(unit.key), counts[unit]) for unit in sent.ranged + sent.line]


def show_plan(plan: Plan, army: WarArmy) -> list[ShownFront]:
    return [
        ShownFront(GROUNDS[front], sent.size, troops_of(sent, army))
        for front, sent in zip(FRONTS, plan.armies, strict=True)
    ]


def show_planning(form: Any) -> dict[str, Any]:
    """`form` is a `PlanForm`."""
    army, plan = form.army, form.plan
    on_third = {unit.key: count for unit, count in plan.tactical.troops}
    return {
        "form": form,
        "specialities": [
            (army.name(unit.key), line)
            for unit in army.warriors.counts
            for line in _specialities(unit, army)
        ],
        "fronts": show_plan(plan, army),
        "line": [Troop(key, army.name(key), on_third.get(key, 0)) for key in form.order],
        "left": sum(max(0, form.rest(unit)) for unit in army.warriors.counts),
    }


def _specialities(unit: Unit, army: WarArmy) -> list[str]:
    lines = []
    for each in unit.specialities:
        bonuses = (
            (each.damage_bonus, _("+%(percent)s%% damage")),
            (each.armor_bonus, _("+%(percent)s%% armor")),
        )
        words = ", ".join(text % {"percent": percent} for percent, text in bonuses if percent)
        if words and each.against in army.unit_names:
            facts = {"enemy": army.name(each.against), "bonuses": words}
            lines.append(_("Against “%(enemy)s”: %(bonuses)s") % facts)
    return lines
