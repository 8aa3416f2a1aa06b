"""What Three fronts has for a player today. Each is one query."""

from datetime import timedelta
from itertools import count, takewhile
from typing import NamedTuple

from accounts.models import Player
from armies.models import Commander
from fronts.models import Entry
from fronts.models.wars import War, WarQuerySet, in_seat
from fronts.queries.wars import challenges_to
from heroes_lib.moments import today


class Progress(NamedTuple):
    is_entered: bool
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
        return Progress(False, 0)
    days = set(player.commander.entries.values_list("tournament", flat=True))
    last = today() if today() in days else today() - timedelta(days=1)
    streak = len(list(takewhile(lambda back: last - timedelta(days=back) in days, count())))
    return Progress(today() in days, streak)


def last_entry(commander: Commander) -> Entry | None:
    """The latest before today's."""
    earlier = commander.entries.filter(tournament__lt=today(), struck_for="")
    return earlier.select_related("tournament").order_by("-tournament_id").first()
