"""What Three fronts has for a player today. Each is one query."""

from datetime import timedelta
from itertools import count, takewhile
from typing import NamedTuple

from accounts.models import Player
from fronts.models.wars import War, WarQuerySet, in_seat
from fronts.queries.wars import challenges_to
from heroes_lib.moments import today


class Progress(NamedTuple):
    is_entered: bool
    #: In yesterday's tournament, as today's has none until midnight.
    place: int | None
    #: The days in a row with an entry. Today's may be still to make.
    streak: int


def new_answers(player: Player) -> WarQuerySet:
    """Their challenges that friends have answered, until they open them."""
    if not player:
        return War.objects.none()
    return War.objects.filter(**in_seat(player, "first"), is_news=True).fought().for_lists()


def new_challenges(player: Player) -> WarQuerySet:
    """Rematches and challenges by name, until they open them."""
    return challenges_to(player).filter(is_news=True)


def daily_of(player: Player) -> Progress:
    if not player.commander:
        return Progress(False, None, 0)
    places = dict(player.commander.entries.filter(struck_for="").values_list("tournament", "place"))
    yesterday = today() - timedelta(days=1)
    last = today() if today() in places else yesterday
    streak = len(list(takewhile(lambda back: last - timedelta(days=back) in places, count())))
    return Progress(last != yesterday, places.get(yesterday), streak)
