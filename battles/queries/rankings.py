"""Players by rating. Equal ratings share a place."""

from django.core.paginator import Page
from django.db.models import QuerySet

from armies.models import Commander
from heroes_lib.paging import PAGE_SIZE


def ranked_players() -> QuerySet[Commander]:
    return Commander.objects.filter(ladder_rank=None, is_active=True).order_by("-rating", "id")


def place_of(rating: int) -> int:
    return ranked_players().filter(rating__gt=rating).count() + 1


def page_holding(rating: int, player_id: int) -> int:
    """The number of the page on which such a player stands."""
    tied_above = ranked_players().filter(rating=rating, pk__lt=player_id).count()
    return (place_of(rating) - 1 + tied_above) // PAGE_SIZE + 1


def with_places(page: Page[Commander]) -> list[tuple[int, Commander]]:
    ratings = [player.rating for player in page]
    places = {rating: page.start_index() + ratings.index(rating) for rating in ratings}
    if page.has_previous() and ratings:
        # The first tie may have begun on an earlier page.
        places[ratings[0]] = place_of(ratings[0])
    return [(places[player.rating], player) for player in page]
