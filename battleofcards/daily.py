"""The daily deal: one proven winnable deck for everyone, by the UTC day."""

import threading
from datetime import UTC, date
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone

from armies.models import Commander
from battleofcards.deals import Deal, proven_deal
from battleofcards.models import CardGame, CardGameQuerySet, DailyDeal, end_of
from rules.cards import BATTLE

#: Those who come at midnight wait for one search, where each would start their own.
_dealing = threading.Lock()


class TimeLeft(NamedTuple):
    hours: int
    minutes: int


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def time_left() -> TimeLeft:
    seconds = (end_of(today()) - timezone.now()).total_seconds()
    return TimeLeft(*divmod(max(1, int(seconds // 60)), 60))


def todays_deal() -> Deal:
    day = today()
    with _dealing:
        stored = DailyDeal.objects.filter(day=day).first()
        if stored is None:
            # Searched for outside any transaction. Of servers that race, the first to save wins.
            deck = proven_deal(BATTLE).deck
            stored, _ = DailyDeal.objects.get_or_create(day=day, defaults={"deck": deck})
    return Deal(BATTLE.key, CardGame.Origin.DAILY, stored.deck, day=day)


def first_attempt(player: Commander, day: date) -> CardGame | None:
    return player.card_games.filter(daily=day, first_attempt=True).first()


def leaderboard(day: date) -> CardGameQuerySet:
    """First attempts without hints, finished while the deal was still a secret."""
    return (
        CardGame.objects.filter(daily=day, first_attempt=True, hinted=False, score__isnull=False)
        .filter(player__is_active=True, finished_at__lt=end_of(day))
        .select_related("player")
        .order_by("-score", "finished_at", "pk")
    )


def place_of(game: CardGame) -> int | None:
    if game.daily_id is None or not (board := leaderboard(game.daily_id)).filter(pk=game.pk):
        return None
    sooner = Q(finished_at__lt=game.finished_at) | Q(finished_at=game.finished_at, pk__lt=game.pk)
    return board.filter(Q(score__gt=game.score) | Q(sooner, score=game.score)).count() + 1
