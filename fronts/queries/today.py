"""What Three fronts has for a player today. Every page asks, so details are read last."""

from datetime import timedelta
from itertools import count, takewhile
from typing import NamedTuple

from accounts.models import Player
from armies.models import Commander
from fronts.models import Entry
from fronts.models.wars import War, in_seat
from heroes_lib.moments import today


class Daily(NamedTuple):
    is_entered: bool
    #: The days in a row with an entry. Today's may be still to make.
    streak: int


def news_for(player: Player) -> list[War]:
    """Until they open them: their challenges that were answered, and those that await them."""
    wars = War.objects.filter(**in_seat(player, "news_for"))
    if not wars.exists():
        return []
    return [war for war in wars.for_lists() if war.fought_at or war.awaits_plan_of(player)]


def daily_of(player: Player) -> Daily:
    if not player.commander:
        return Daily(False, 0)
    days = set(player.commander.entries.values_list("tournament", flat=True))
    last = today() if today() in days else today() - timedelta(days=1)
    streak = len(list(takewhile(lambda back: last - timedelta(days=back) in days, count())))
    return Daily(today() in days, streak)


def last_entry(commander: Commander) -> Entry | None:
    """The latest before today's."""
    earlier = commander.entries.filter(tournament__lt=today(), struck_for="")
    return earlier.select_related("tournament").order_by("-tournament_id").first()
