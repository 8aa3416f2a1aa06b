"""Finding armies to attack."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any, NamedTuple

from django.db.models import Case, F, FloatField, Q, QuerySet, Value, When
from django.db.models.functions import Cast, Greatest, Least

from armies.ladder import ladder_words
from armies.models import Army, GameSettings, UnitType
from armies.models.army import ArmyQuerySet
from armies.muster import Rank, counts_column
from battles.fair_play import Umpire
from heroes_lib.numbers import format_number
from heroes_lib.paging import Sliceable
from heroes_lib.prepared import Param, Prepared

#: A fight is fair while neither army is more than this many times as strong as the other.
FAIR_RATIO = 1.25
#: Listing by fairness costs as much as its depth, and nobody reads this far.
_DEEPEST_ROW = 2000


class Listing(NamedTuple):
    """An army and its commander as one plain row. Model instances would double a page's time."""

    army_id: int
    army_name: str
    strength: int
    counts: dict[str, int]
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
    of_commander = (f"commander__{name}" for name in Listing._fields[5:])
    return armies.values_list("pk", "name", "strength", counts_column(), "commander", *of_commander)


def size_up(rows: Iterable[Any], own: Army | None, umpire: Umpire) -> tuple[Opponent, ...]:
    names = UnitType.objects.names()
    return tuple(
        Opponent(
            each.army_id,
            ladder_words(each.army_name) if each.is_computer else each.army_name,
            each.pk,
            ladder_words(each.username) if each.is_computer else each.username,
            each.is_computer,
            tuple(Rank(key, name, each.counts[key]) for key, name in names if key in each.counts),
            *(_match(each.strength / own.strength) if own else ("", "")),
            umpire.refusal(each),
        )
        for each in map(Listing._make, rows)
    )


def _match(ratio: float) -> tuple[str, str]:
    match = "weaker" if ratio < 1 / FAIR_RATIO else "stronger" if ratio > FAIR_RATIO else "fair"
    return match, format_number(max(ratio, 0.01), 2 if ratio < 10 else 0)


def everyone(own: Army | None, umpire: Umpire) -> Sliceable[Any]:
    """The list with no filter, as most visits want it."""
    if own:
        return _Pages(partial(_fairest_of_all, umpire.attacker.pk, own.strength))
    return listings(_others_than(umpire.attacker.pk)).order_by("strength", "pk")


def find(wanted: Mapping[str, str], own: Army | None, umpire: Umpire) -> Sliceable[Any]:
    """`wanted` is the cleaned data of the list's filters."""
    armies = _others_than(umpire.attacker.pk)
    if wanted["q"]:
        armies = armies.search(wanted["q"])
    if wanted["who"] == "computers":
        armies = armies.of_computers()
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
    return _Pages(partial(fairest_first, armies, own.strength))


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


def fairest_first(
    armies: ArmyQuerySet, strength: int | Param, start: int, stop: int
) -> QuerySet[Army, Any]:
    """Some rows of the armies, ordered by how close their strength is to a given one.

    Sorting them all by that distance would read them all. Only those are sorted that a walk of the
    index meets first, up and down from the given strength.
    """
    is_above = Q(strength__gte=strength)
    walks = (
        armies.filter(is_above).order_by("strength", "pk")[:stop],
        armies.filter(strength__lt=strength).order_by("-strength", "-pk")[:stop],
    )
    # Each is wrapped, as SQLite allows no LIMIT in the parts of a UNION.
    above, below = (Army.objects.filter(pk__in=walk).order_by().values("pk") for walk in walks)
    greater, lesser = Greatest("strength", strength), Least("strength", strength)
    mismatch = Cast(greater, FloatField()) / Greatest(lesser, Value(1))
    as_walked = Case(When(is_above, then=F("pk")), default=-F("pk"))
    met = Army.objects.filter(pk__in=above.union(below, all=True))
    return listings(met).order_by(mismatch, as_walked)[start:stop]


@dataclass(frozen=True)
class _Pages:
    #: Given the numbers of two rows, those between.
    fetch: Callable[[int, int], Iterable[Any]]

    def __getitem__(self, window: slice) -> Iterable[Any]:
        stop = min(window.stop, _DEEPEST_ROW)
        return self.fetch(window.start, stop) if window.start < stop else ()


def _others_than(commander_id: int | Param) -> ArmyQuerySet:
    return Army.objects.in_play().exclude(commander=commander_id)


def _fairest_of_all(commander_id: int, strength: int, start: int, stop: int) -> Iterable[Any]:
    return _unfiltered_page(start, stop).rows(viewer=commander_id, strength=strength)


@cache
def _unfiltered_page(start: int, stop: int) -> Prepared[Army]:
    others = _others_than(Param("viewer"))
    return Prepared(lambda: fairest_first(others, Param("strength"), start, stop))
