"""Armies as pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import prefetch_related_objects
from django.utils.functional import cached_property
from django.utils.translation import ngettext

from armies.display.unit_types import describe_specialities
from armies.models import Army, UnitType, UnitTypes
from heroes_lib.numbers import format_number
from rules import war


class ShownTroop(NamedTuple):
    key: str
    name: str
    warriors: int


class Place(NamedTuple):
    """A melee type in the line, with the orders that moving it would give ("" at the ends)."""

    key: str
    name: str
    order_if_earlier: str
    order_if_later: str


@dataclass(frozen=True)
class ShownArmy:
    #: None for an army that exists only in a preview.
    army: Army | None
    value: war.Army
    unit_types: UnitTypes

    @cached_property
    def troops(self) -> tuple[ShownTroop, ...]:
        return tuple(
            ShownTroop(unit.key, self.unit_types[unit.key].name, count)
            for unit, count in self.value.troops
        )

    @cached_property
    def details(self) -> list[tuple[UnitType, int, tuple[str, ...]]]:
        """Each type with its count and its specialities in words."""
        troops = ((self.unit_types[unit.key], count) for unit, count in self.value.troops)
        return [
            (each, count, describe_specialities(each, self.unit_types)) for each, count in troops
        ]

    @cached_property
    def line(self) -> tuple[Place, ...]:
        keys = [unit.key for unit in self.value.line]
        return tuple(
            Place(key, self.unit_types[key].name, _swapped(keys, index - 1), _swapped(keys, index))
            for index, key in enumerate(keys)
        )

    @cached_property
    def totals(self) -> war.Totals:
        return self.value.totals


def show_armies(armies: Iterable[Army], unit_types: UnitTypes) -> list[ShownArmy]:
    armies = list(armies)
    prefetch_related_objects(armies, "troops")
    return [show_army(army, unit_types) for army in armies]


def show_army(army: Army, unit_types: UnitTypes) -> ShownArmy:
    return ShownArmy(army, army.load(unit_types), unit_types)


def army_choices(armies: Iterable[Army]) -> list[tuple[int, str]]:
    return [(army.pk, f"{army} · {_warriors(army.size)}") for army in armies]


def _warriors(count: int) -> str:
    text = ngettext("%(count)s warrior", "%(count)s warriors", count)
    return text % {"count": format_number(count)}


def _swapped(keys: list[str], index: int) -> str:
    if not 0 <= index < len(keys) - 1:
        return ""
    return ",".join([*keys[:index], keys[index + 1], keys[index], *keys[index + 2 :]])
