"""Numbers and armies as people write them on a command line."""

import re
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection

from armies.display.refusals import explain
from armies.models import UnitType, UnitTypes
from heroes_lib.numbers import CountField, WholeNumberField
from heroes_lib.text import fold
from rules.errors import RuleError
from rules.war import MAX_WARRIORS, Army

# A type starts at a letter that follows a separator, so the comma of "1,000" divides nothing.
_BETWEEN_TYPES = re.compile(r"(?<=[\d=:])[\s,;]+(?=[^\W\d])")


def stored_unit_types() -> UnitTypes:
    """A site that has never been started gets its database first."""
    if not connection.introspection.table_names():
        call_command("migrate", interactive=False, verbosity=0)
    return UnitType.objects.by_key()


def read_number(label: str, field: WholeNumberField, text: Any) -> Any:
    try:
        return field.clean(text)
    except ValidationError as error:
        raise CommandError(f"{label} {str(text)[:30]!r}: {error.messages[0]}") from None


def read_army(flag: str, text: str, unit_types: UnitTypes, *, may_be_empty: bool = False) -> Army:
    names = {
        fold(name): each for each in unit_types.values() for name in (each.name_en, each.name_ru)
    }
    names = {name: each for name, each in (names | dict(unit_types)).items() if name}
    counts = {}
    for item in filter(None, _BETWEEN_TYPES.split(fold(text).strip(" ,;"))):
        name, equals, count = item.replace(":", "=").partition("=")
        if not equals:
            raise CommandError(f"{flag}: write each type as KEY=COUNT, not {item[:30]!r}.")
        if not (unit_type := names.get(name.strip())):
            known = ", ".join(unit_types)
            raise CommandError(f"{flag}: there is no unit type {name.strip()[:30]!r}; use {known}.")
        if unit_type.unit in counts:
            raise CommandError(f"{flag}: {unit_type.key} is named twice.")
        label = f"{flag}: {unit_type.key}"
        counts[unit_type.unit] = read_number(label, CountField(max_value=MAX_WARRIORS), count)
    if not any(counts.values()) and not may_be_empty:
        raise CommandError(f"{flag}: an army needs at least one warrior.")
    try:
        return Army.of(counts, [unit.key for unit in counts])
    except RuleError as error:
        raise CommandError(f"{flag}: {explain(error)}") from None
