"""A line for each of a player's circles."""

from typing import Any, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from circles.display.circle import duel_name
from circles.display.games import GAME_NAMES
from circles.models import Member


class News(NamedTuple):
    name: str
    url: str
    #: Empty if nothing waits for them.
    text: str
    #: A symbol of art/circles.svg, or a game. The filter `circle_art` draws either.
    picture: str


def news_of(seats: QuerySet[Member]) -> list[News]:
    """`seats` come from `queries.today`."""
    rivals = Member.objects.filter(circle=OuterRef("circle")).exclude(pk=OuterRef("pk"))
    rows = seats.annotate(rival=Subquery(rivals.values("name")[:1])).select_related("circle")
    return [_news(seat) for seat in rows]


def _news(seat: Any) -> News:
    circle = seat.circle
    name = duel_name(seat.rival or "") if circle.duel else str(circle)
    if seat.to_see:
        address = reverse("circles:round", args=[seat.to_see])
        return News(name, address, _("The results are in"), "crown")
    address = circle.get_absolute_url()
    if seat.to_play:
        text = _("Your turn: %(game)s") % {"game": GAME_NAMES[seat.to_play]}
        return News(name, address, text, seat.to_play)
    if seat.is_due:
        return News(name, address, _("Today's round is waiting"), "daily")
    return News(name, address, "", "friends")
