"""A line for each of a player's circles."""

from collections.abc import Iterable
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from circles.display.circle import duel_name
from circles.display.games import GAME_NAMES
from circles.models import Member
from circles.queries.today import Pending
from rules.circles.programmes import Game


class News(NamedTuple):
    name: str
    url: str
    #: Empty if nothing waits for them.
    text: str
    #: For the filter `circle_art`.
    picture: str


def news_of(pending: Iterable[Pending]) -> list[News]:
    pending = list(pending)
    duels = {each.seat.circle.pk: each.seat.id for each in pending if each.seat.circle.duel}
    rivals = {}
    if duels:
        others = Member.objects.filter(circle__in=duels).exclude(pk__in=duels.values())
        rivals = dict(others.values_list("circle", "name"))
    return [_news(each, rivals.get(each.seat.circle.pk)) for each in pending]


def _news(pending: Pending, rival: str | None) -> News:
    circle = pending.seat.circle
    name, address = duel_name(rival) if rival else str(circle), circle.get_absolute_url()
    if pending.to_see:
        reveal = reverse("circles:round", args=[pending.to_see])
        return News(name, reveal, _("The results are in"), "crown")
    if pending.to_play:
        text = _("Your turn: %(game)s") % {"game": GAME_NAMES[Game(pending.to_play)]}
        return News(name, address, text, pending.to_play)
    if pending.is_due:
        return News(name, address, _("Today's round is waiting"), "daily")
    return News(name, address, "", "friends")
