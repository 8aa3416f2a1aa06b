"""Players by rating. Equal ratings share a place.

A page is named by its first row and not by its number, so a deep one costs no more than the top.
"""

import time
from functools import cache, lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet

from armies.models import Commander
from heroes_lib.paging import PAGE_SIZE, Page
from heroes_lib.prepared import Param, Prepared

#: Places down to here are counted at each look. Lower ones come from a tally of all ratings, as
#: counting them would take longer the more players there are.
EXACT_PLACES = 1000
TALLY_SECONDS = 60
_ROWS_ABOVE_OWN = 5


class Mark(NamedTuple):
    """A point in the rankings. It stays put when the player who stood there moves."""

    rating: int
    player: int

    @property
    def address(self) -> str:
        return f"?rating={self.rating}&player={self.player}"


class Standing(NamedTuple):
    pk: int
    name: str
    rating: int
    victories: int
    defeats: int

    @property
    def mark(self) -> Mark:
        return Mark(self.rating, self.pk)


def standings() -> QuerySet[Commander, Any]:
    """Rows in the order of `Standing`."""
    return _ranked().values_list("pk", "username", "rating", "victories", "defeats")


def page_from(mark: Mark | None) -> Page[Standing]:
    """With no mark, or with one that nobody is above, the first page."""
    above = _above(mark, PAGE_SIZE) if mark else []
    if mark and above:
        tied = standings().filter(rating=mark.rating, pk__gte=mark.player)
        rows = _first(PAGE_SIZE + 1, tied, standings().filter(rating__lt=mark.rating))
    else:
        rows = [Standing._make(row) for row in _TOP.rows()]
    return Page(
        rows[:PAGE_SIZE],
        previous=above[-1].mark.address if above else "",
        next=rows[-1].mark.address if len(rows) > PAGE_SIZE else "",
    )


def just_above(commander: Commander) -> Mark:
    """Where to begin a page that shows this commander among their neighbours."""
    own = Mark(commander.rating, commander.pk)
    above = _above(own, _ROWS_ABOVE_OWN)
    return above[-1].mark if above else own


def place_of(rating: int) -> int:
    if not _has_more_above(EXACT_PLACES).rows(rating=rating):
        return _ranked().filter(rating__gt=rating).count() + 1
    tally = _tally(int(time.monotonic() // TALLY_SECONDS))
    return max(EXACT_PLACES, sum(count for other, count in tally if other > rating)) + 1


def with_places(page: Page[Standing]) -> tuple[tuple[int, Standing], ...]:
    ratings = [row.rating for row in page.items]
    places = {rating: ratings.index(rating) + 1 for rating in ratings}
    if page.previous and ratings:
        # The first tie may have begun on an earlier page, so the count starts after it.
        first, *lower = places
        top = place_of(first)
        earlier = max(place_of(lower[0]) - places[lower[0]], top - 1) if lower else 0
        places = {first: top} | {rating: earlier + places[rating] for rating in lower}
    return tuple((places[row.rating], row) for row in page.items)


def _ranked() -> QuerySet[Commander]:
    return Commander.objects.filter(ladder_rank=None, is_active=True).order_by("-rating", "id")


def _above(mark: Mark, count: int) -> list[Standing]:
    """The nearest first."""
    upward = standings().reverse()
    tied = upward.filter(rating=mark.rating, pk__lt=mark.player)
    return _first(count, tied, upward.filter(rating__gt=mark.rating))


def _first(count: int, *parts: QuerySet[Commander, Any]) -> list[Standing]:
    """Joined by OR, the parts would make the database read the index from its start."""
    return [Standing._make(row) for part in parts for row in part[:count]][:count]


_TOP = Prepared(lambda: standings()[: PAGE_SIZE + 1])


@cache
def _has_more_above(count: int) -> Prepared[Commander]:
    better = _ranked().filter(rating__gt=Param("rating")).values_list("rating")
    return Prepared(lambda: better[count - 1 : count])


@lru_cache(maxsize=1)
def _tally(period: int) -> list[tuple[int, int]]:
    return list(_ranked().order_by().values_list("rating").annotate(Count("rating")))
