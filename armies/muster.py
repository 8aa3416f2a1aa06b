"""Armies as pages show them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from django.db.models import F, Func, JSONField, OuterRef, Subquery
from django.db.models.lookups import In
from django.utils.functional import cached_property

from armies.models import Army, Troop, UnitType, UnitTypes
from armies.services import by_unit
from armies.wording import describe_specialities
from heroes_lib.prepared import Param, Prepared
from rules import war


class Rank(NamedTuple):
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
class Muster:
    #: None for an army that exists only in a preview.
    army: Army | None
    value: war.Army
    unit_types: UnitTypes

    @cached_property
    def ranks(self) -> tuple[Rank, ...]:
        return tuple(
            Rank(unit.key, self.unit_types[unit.key].name, count)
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


class _AsMapping(Func):
    """Gathers all the rows of a query into one JSON object."""

    function = "JSONB_OBJECT_AGG"
    output_field = JSONField()

    def as_sqlite(self, compiler: Any, connection: Any, **options: Any) -> Any:
        return self.as_sql(compiler, connection, function="JSON_GROUP_OBJECT", **options)


def muster_all(armies: Iterable[Army], unit_types: UnitTypes) -> list[Muster]:
    armies = list(armies)
    counts = _counts(army.pk for army in armies)
    return [
        Muster(
            army, war.Army.of(by_unit(counts[army.pk], unit_types), army.melee_order), unit_types
        )
        for army in armies
    ]


def counts_column() -> Subquery:
    """An army's warriors by the key of their type, for long lists that need no totals."""
    troops = Troop.objects.filter(army=OuterRef("pk"))
    return Subquery(troops.values_list(_AsMapping("unit_type", "count")))


def muster(army: Army, unit_types: UnitTypes) -> Muster:
    return muster_all([army], unit_types)[0]


def _counts(army_ids: Iterable[int]) -> dict[int, dict[str, int]]:
    """One query for all their troops, without the cost of a model instance for each."""
    counts: dict[int, dict[str, int]] = {army_id: {} for army_id in army_ids}
    ids = {f"army{index}": army_id for index, army_id in enumerate(counts)}
    for army_id, key, count in _troops_of(tuple(ids)).rows(**ids) if ids else ():
        counts[army_id][key] = count
    return counts


@cache
def _troops_of(names: tuple[str, ...]) -> Prepared[Troop]:
    troops = Troop.objects.filter(In(F("army"), [Param(name) for name in names]))
    return Prepared(lambda: troops.values_list("army", "unit_type", "count"))


def _swapped(keys: list[str], index: int) -> str:
    if not 0 <= index < len(keys) - 1:
        return ""
    return ",".join([*keys[:index], keys[index + 1], keys[index], *keys[index + 2 :]])
