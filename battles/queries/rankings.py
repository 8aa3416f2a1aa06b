"""Players by rating. Equal ratings share a place, and the inactive have none."""

from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet, Value
from django.utils.functional import cached_property

from armies.models import Commander
from battles.queries.inactive import Joined, active
from heroes_lib.paging import PAGE_SIZE
from rules.war.activity import Activity

#: Counting takes as long as the count is high, so a higher one may be some minutes old.
_MOST_COUNTED_AFRESH = 500
_SECONDS_CACHED = 300
_SHOWN = ("username", "username_ru", "rating", "victories", "defeats")


def all_players() -> QuerySet[Commander]:
    return Commander.objects.filter(ladder_rank=None, is_active=True).order_by("-rating", "id")


@dataclass(frozen=True)
class Rankings:
    activity: Activity

    @cached_property
    def ranked(self) -> QuerySet[Commander]:
        return all_players().filter(active(self.activity))

    @cached_property
    def unranked(self) -> QuerySet[Commander]:
        return all_players().exclude(active(self.activity))

    def place_of(self, rating: int) -> int:
        counts = cache.get_or_set("players-by-rating", self._count_by_rating, _SECONDS_CACHED)
        above = sum(count for each, count in counts or () if each > rating)
        return 1 + (above if above > _MOST_COUNTED_AFRESH else self._count_above(rating))

    def page(self, number: int | str | None) -> Page[Commander]:
        """The one asked for, or the nearest that exists."""
        return self._paginator.get_page(number)

    def page_around(self, player: Commander) -> Page[Commander]:
        """The page with their row, or the first if they have no place.

        It is read outwards from that row, where skipping to its number would read all above.
        """
        rows, rating = self._ranked_rows, player.rating
        downwards = rows.filter(rating__lte=rating).exclude(rating=rating, pk__lt=player.pk)
        upwards = rows.filter(rating__gte=rating).exclude(rating=rating, pk__gte=player.pk)
        tied_above = self.ranked.filter(rating=rating, pk__lt=player.pk).count()
        earlier_pages, above = divmod(self.place_of(rating) - 1 + tied_above, PAGE_SIZE)
        if player not in (rest := list(downwards[: PAGE_SIZE - above])):
            return self.page(1)
        shown = [*reversed(upwards.reverse()[:above]), *rest]
        shown += self.unranked.only(*_SHOWN)[: PAGE_SIZE - len(shown)]
        return Page(shown, earlier_pages + 1, self._paginator)

    def with_places(self, page: Page[Commander]) -> list[tuple[int | None, Commander]]:
        ratings = [player.rating for player in page if hasattr(player, "has_place")]
        places = {rating: page.start_index() + ratings.index(rating) for rating in ratings}
        if page.has_previous() and ratings:
            # The first tie may have begun on an earlier page.
            places[ratings[0]] -= self.ranked.filter(rating=ratings[0], pk__lt=page[0].pk).count()
        return [
            (places[player.rating] if hasattr(player, "has_place") else None, player)
            for player in page
        ]

    @property
    def _ranked_rows(self) -> QuerySet[Commander]:
        return self.ranked.only(*_SHOWN).annotate(has_place=Value(True))

    @cached_property
    def _paginator(self) -> Paginator[Commander]:
        rows: Any = Joined(self._ranked_rows, self.unranked.only(*_SHOWN), _count_players)
        return Paginator(rows, PAGE_SIZE)

    def _count_above(self, rating: int) -> int:
        return self.ranked.filter(rating__gt=rating).count()

    def _count_by_rating(self) -> list[tuple[int, int]]:
        return list(self.ranked.order_by().values_list("rating").annotate(Count("pk")))


def _count_players() -> int:
    count = cache.get_or_set("players", all_players().count, _SECONDS_CACHED) or 0
    return count if count > _MOST_COUNTED_AFRESH else all_players().count()
