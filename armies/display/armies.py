"""Armies as pages show them. Their troops have been fetched already."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import ngettext

from armies.display.grounds import ShownGround, show_ground
from armies.display.unit_types import describe_specialities
from armies.models import Army, UnitType, UnitTypes, Wounded, prices_of
from heroes_lib.numbers import format_number
from rules import war
from rules.war.grounds import Stationing
from rules.war.recruiting import Prices, price_of

_CARDS_IN_A_ROW = 5


class ShownTroop(NamedTuple):
    key: str
    name: str
    warriors: int


class Card(NamedTuple):
    """One type of an army."""

    unit_type: UnitType
    warriors: int
    wounded: int
    #: Its place in the melee, from 1; 0 for those who take no part in it.
    place: int
    #: The melee order with this type a place earlier, or "" if it can't be.
    order_if_earlier: str


class Tally(NamedTuple):
    """The totals of any warriors, though they be too many for an army."""

    size: int
    least: int
    most: int
    hp: int
    price: int

    @classmethod
    def of(cls, counts: Mapping[war.Unit, int], prices: Prices) -> "Tally":
        return cls(
            sum(counts.values()),
            sum(unit.min_damage * count for unit, count in counts.items()),
            sum(unit.max_damage * count for unit, count in counts.items()),
            sum(unit.hp * count for unit, count in counts.items()),
            price_of(counts, prices),
        )


@dataclass(frozen=True)
class ShownArmy:
    #: None for an army that exists only on the page.
    army: Army | None
    value: war.Army
    unit_types: UnitTypes
    ground: ShownGround | None = None
    wounded: Sequence[Wounded] = ()

    @cached_property
    def troops(self) -> tuple[ShownTroop, ...]:
        return tuple(
            ShownTroop(unit.key, self.unit_types[unit.key].name, count)
            for unit, count in self.value.troops
        )

    @cached_property
    def cards(self) -> list[Card]:
        """The archers, the line in its order, and then types with only wounded."""
        standing = {unit.key: count for unit, count in self.value.troops}
        wounded = Counter[str]()
        for each in self.wounded:
            wounded[each.unit_type_id] += each.count
        line = [unit.key for unit in self.value.line]
        return [
            Card(
                self.unit_types[key],
                standing.get(key, 0),
                wounded[key],
                line.index(key) + 1 if key in line else 0,
                _with_earlier(line, key),
            )
            for key in dict.fromkeys([*(unit.key for unit in self.value.ranged), *line, *wounded])
        ]

    @property
    def vacancies(self) -> range:
        """The places that complete a row of cards."""
        return range(-len(self.cards) % _CARDS_IN_A_ROW)

    @property
    def specialities(self) -> list[tuple[UnitType, str]]:
        types = (card.unit_type for card in self.cards)
        return [(t, line) for t in types for line in describe_specialities(t, self.unit_types)]

    @property
    def wounded_count(self) -> int:
        return sum(each.count for each in self.wounded)

    @property
    def wounded_back_at(self) -> datetime:
        return max(each.returns_at for each in self.wounded)

    @cached_property
    def totals(self) -> war.Totals:
        return self.value.totals

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.value.counts, prices_of(self.unit_types))


def show_armies(
    armies: Iterable[Army],
    unit_types: UnitTypes,
    stationing: Stationing | None = None,
    wounded: Sequence[Wounded] = (),
) -> list[ShownArmy]:
    return [
        ShownArmy(
            army,
            army.load(unit_types),
            unit_types,
            show_ground(army, stationing) if stationing else None,
            [each for each in wounded if each.army_id == army.pk],
        )
        for army in armies
    ]


def army_choices(armies: Iterable[Army]) -> list[tuple[int, str]]:
    return [(army.pk, f"{army} · {_warriors(army.size)}") for army in armies]


def _warriors(count: int) -> str:
    text = ngettext("%(count)s warrior", "%(count)s warriors", count)
    return text % {"count": format_number(count)}


def _with_earlier(line: list[str], key: str) -> str:
    if key not in line[1:]:
        return ""
    place = line.index(key)
    return ",".join([*line[: place - 1], key, line[place - 1], *line[place + 1 :]])
