"""Players by rating. Equal ratings share a place."""

import time
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from armies.models import Commander
from armies.toolkit.paging import Page
from armies.toolkit.prepared import Param, Prepared

#: Places down to here are counted at each look. Lower ones come from a tally of all ratings, as
#: counting them would take longer the more players there are.
EXACT_PLACES = 1000
TALLY_SECONDS = 60


class Standing(NamedTuple):
    pk: int
    name: str
    rating: int
    victories: int
    defeats: int


def ranked() -> QuerySet[Commander]:
    return Commander.objects.filter(ladder_rank=None, is_active=True).order_by("-rating", "id")


def standings() -> "QuerySet[Commander, tuple[int, str, int, int, int]]":
    return ranked().values_list("pk", "username", "rating", "victories", "defeats")


class Standings:
    """Sliced as a queryset would be, but with the first page, which most visits want, prepared."""

    def __getitem__(self, window: slice) -> Iterable[Any]:
        return standings()[window] if window.start else _top(window.stop).rows()


def place_of(rating: int) -> int:
    if not _has_more_above(EXACT_PLACES).rows(rating=rating):
        return ranked().filter(rating__gt=rating).count() + 1
    tally = _tally(int(time.monotonic() // TALLY_SECONDS))
    return max(EXACT_PLACES, sum(count for other, count in tally if other > rating)) + 1


def with_places(page: Page[tuple[int, str, int, int, int]]) -> tuple[tuple[int, Standing], ...]:
    placed: list[tuple[int, Standing]] = []
    for number, row in enumerate(map(Standing._make, page.items), start=page.offset + 1):
        if placed and placed[-1][1].rating == row.rating:
            placed.append((placed[-1][0], row))
        else:
            # A tie may have begun on an earlier page.
            placed.append((place_of(row.rating) if page.offset and not placed else number, row))
    return tuple(placed)


def row_of(commander: Commander) -> int:
    """How many rows of the rankings come before this commander's."""
    tied = ranked().filter(rating=commander.rating, pk__lt=commander.pk)
    return ranked().filter(rating__gt=commander.rating).count() + tied.count()


@cache
def _top(count: int) -> Prepared[Commander]:
    return Prepared(lambda: standings()[:count])


@cache
def _has_more_above(count: int) -> Prepared[Commander]:
    better = ranked().filter(rating__gt=Param("rating")).values_list("rating")
    return Prepared(lambda: better[count - 1 : count])


@lru_cache(maxsize=1)
def _tally(period: int) -> list[tuple[int, int]]:
    return list(ranked().order_by().values_list("rating").annotate(Count("rating")))
