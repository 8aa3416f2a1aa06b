from django.utils.translation import gettext as _

from armies.models import UnitType, UnitTypes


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
