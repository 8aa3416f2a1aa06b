"""The rules' refusals and a unit's specialities, put into words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from armies.models import UnitType, UnitTypes
from heroes_lib.numbers import format_number
from rules.errors import RuleError
from rules.war import MAX_WARRIORS, errors

ARMY_IS_GONE = gettext_lazy(
    "That army is no longer there: it was merged into another, or it fell in battle."
)


def explain(error: RuleError) -> str:
    match error:
        case errors.NotEnoughWarriorsError():
            return _("The army has only %(count)s.") % {"count": format_number(error.available)}
        case errors.ArmyTooLargeError():
            return _("An army can hold at most %(limit)s warriors; this would make %(size)s.") % {
                "limit": format_number(MAX_WARRIORS),
                "size": format_number(error.size),
            }
        case errors.NobodyLeavesError():
            return _("The new army would be empty. Send at least one warrior.")
        case errors.NobodyStaysError():
            return _("The old army would be empty. Leave at least one warrior.")
        case errors.BadOrderError():
            return _("The army's melee types have changed, so that order was not saved.")
    raise error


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
