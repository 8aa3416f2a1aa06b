from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from armies.models import UnitType, UnitTypes
from armies.queries import StatChange
from heroes_lib.numbers import format_number


def describe_specialities(unit_type: UnitType, unit_types: UnitTypes) -> tuple[str, ...]:
    lines = []
    for speciality in unit_type.unit.specialities:
        if enemy := unit_types.get(speciality.against):
            bonuses = (
                (speciality.damage_bonus, _("+%(percent)s%% damage")),
                (speciality.armor_bonus, _("+%(percent)s%% armor")),
            )
            words = ", ".join(text % {"percent": percent} for percent, text in bonuses if percent)
            lines.append(_("Against “%(enemy)s”: %(bonuses)s") % {"enemy": enemy, "bonuses": words})
    return tuple(lines)


def describe_changes(changes: Iterable[StatChange]) -> list[tuple[UnitType, list[str]]]:
    by_type = defaultdict(list)
    for change in changes:
        by_type[change.unit_type].append(_describe_change(change))
    return list(by_type.items())


def _describe_change(change: StatChange) -> str:
    if change.field == "specialities":
        return _("other specialities")
    if change.field == "ranged":
        return _("now shoots in the volley") if change.new else _("now fights in the melee")
    name = getattr(UnitType._meta.get_field(change.field), "verbose_name", change.field)
    return f"{name} {format_number(change.old)} → {format_number(change.new)}"
