"""Finding armies to attack."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from armies.ladder import ladder_words
from armies.models import Army, Commander, GameSettings, UnitType
from armies.models.army import ArmyQuerySet
from armies.muster import Rank, ranks_of
from armies.toolkit.numbers import format_number
from armies.toolkit.paging import Sliceable
from armies.toolkit.prepared import Param, Prepared
from battles.fair_play import Umpire

#: A fight is fair while neither army is more than this many times as strong as the other.
FAIR_RATIO = 1.25
#: Listing by fairness costs as much as its depth, and nobody reads this far.
_DEEPEST_ROW = 2000


class Listing(NamedTuple):
    """An army and its commander as one plain row. Model instances would double a page's time."""

    army_id: int
    army_name: str
    strength: int
    pk: int
    username: str
    ladder_rank: int | None
    shielded_until: datetime | None
    newcomer_since: datetime | None

    @property
    def is_computer(self) -> bool:
        return self.ladder_rank is not None


class Opponent(NamedTuple):
    army_id: int
    army: str
    commander_id: int
    commander: str
    is_computer: bool
    ranks: tuple[Rank, ...]
    #: Both are empty for a commander who has no army to compare.
    match: str
    ratio: str
    refusal: str | None


def listings(armies: ArmyQuerySet) -> QuerySet[Army, Any]:
    """Rows in the order of `Listing`."""
    of_commander = (f"commander__{name}" for name in Listing._fields[4:])
    return armies.values_list("pk", "name", "strength", "commander", *of_commander)


def size_up(rows: Iterable[Any], own: Army | None, umpire: Umpire) -> tuple[Opponent, ...]:
    listed = [Listing._make(row) for row in rows]
    ranks = ranks_of([each.army_id for each in listed], UnitType.objects.by_key())
    return tuple(
        Opponent(
            each.army_id,
            ladder_words(each.army_name) if each.is_computer else each.army_name,
            each.pk,
            ladder_words(each.username) if each.is_computer else each.username,
            each.is_computer,
            ranks[each.army_id],
            *(_match(each.strength / own.strength) if own else ("", "")),
            umpire.refusal(each),
        )
        for each in listed
    )


def _match(ratio: float) -> tuple[str, str]:
    match = "weaker" if ratio < 1 / FAIR_RATIO else "stronger" if ratio > FAIR_RATIO else "fair"
    return match, format_number(max(ratio, 0.01), 2 if ratio < 10 else 0)


def everyone(own: Army | None, umpire: Umpire) -> Sliceable[Any]:
    """The list with no filter, as most visits want it."""
    if own:
        return FairestFirst(partial(_everyone_around, umpire.attacker.pk), own.strength)
    return listings(_others_than(umpire.attacker.pk)).order_by("strength", "pk")


def find(wanted: Mapping[str, str], own: Army | None, umpire: Umpire) -> Sliceable[Any]:
    """`wanted` is the cleaned data of the list's filters."""
    armies = _others_than(umpire.attacker.pk)
    if wanted["q"]:
        armies = armies.search(wanted["q"])
    if wanted["who"] == "computers":
        armies = armies.filter(commander__in=Commander.objects.computers())
    elif wanted["who"]:
        armies = armies.filter(commander__ladder_rank=None)
    if wanted["who"] == "unshielded":
        armies = unshielded(armies, umpire.game_settings, umpire.now)
    if wanted["match"] and own:
        armies = _by_match(armies, wanted["match"], own.strength)
    if wanted["sort"] == "strongest":
        return listings(armies).order_by("-strength", "-pk")
    if wanted["sort"] == "weakest" or not own:
        return listings(armies).order_by("strength", "pk")
    return FairestFirst(partial(around, armies), own.strength)


def _by_match(armies: ArmyQuerySet, match: str, strength: int) -> ArmyQuerySet:
    weaker, stronger = Q(strength__lt=strength / FAIR_RATIO), Q(strength__gt=strength * FAIR_RATIO)
    fair = Q(strength__gte=strength / FAIR_RATIO, strength__lte=strength * FAIR_RATIO)
    return armies.filter({"weaker": weaker, "fair": fair, "stronger": stronger}[match])


def unshielded(armies: ArmyQuerySet, game_settings: GameSettings, now: datetime) -> ArmyQuerySet:
    armies = armies.exclude(commander__shielded_until__gt=now)
    if hours := game_settings.newcomer_shield_hours:
        return armies.exclude(
            commander__newcomer_since__gt=now - timedelta(hours=hours),
        )
    return armies


@dataclass(frozen=True)
class FairestFirst:
    """Armies by how close their strength is to a given one.

    Sorting by that distance would read every army. Walking the index up and down from the given
    strength reads only the rows shown, however many players there are.
    """

    #: Given a strength and a depth, the rows above it and those below.
    walk: Callable[[int, int], list[Iterable[Any]]]
    strength: int

    def __getitem__(self, window: slice) -> list[Listing]:
        depth = min(window.stop, _DEEPEST_ROW)
        above, below = self.walk(self.strength, depth)
        return sorted(map(Listing._make, [*above, *below]), key=self._mismatch)[:depth][window]

    def _mismatch(self, row: Listing) -> float:
        return max(row.strength, self.strength) / max(1, min(row.strength, self.strength))


def around(armies: ArmyQuerySet, strength: int | Param, depth: int) -> list[Any]:
    return [
        listings(armies).filter(strength__gte=strength).order_by("strength", "pk")[:depth],
        listings(armies).filter(strength__lt=strength).order_by("-strength", "-pk")[:depth],
    ]


def _others_than(commander_id: int | Param) -> ArmyQuerySet:
    return Army.objects.in_play().exclude(commander=commander_id)


def _everyone_around(commander_id: int, strength: int, depth: int) -> list[Iterable[Any]]:
    return [each.rows(viewer=commander_id, strength=strength) for each in _unfiltered_walks(depth)]


@cache
def _unfiltered_walks(depth: int) -> list[Prepared[Army]]:
    walks = around(_others_than(Param("viewer")), Param("strength"), depth)
    return [Prepared(walk.all) for walk in walks]


def revenge_target(attacker: Commander, army_id: int) -> Army | None:
    """The army that attacked or, where that is gone, its commander's strongest."""
    armies = attacker.armies.in_play()
    return armies.filter(pk=army_id).first() or armies.order_by("-strength").first()
