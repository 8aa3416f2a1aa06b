"""Attempts at the daily deal, and its leaderboard."""

from datetime import date, timedelta
from itertools import count, takewhile
from typing import NamedTuple

from django.db.models import Count, Min, Q

from battleofcards.models import CardGame, CardGameQuerySet, DailyDeal
from heroes_lib.moments import end_of, today

#: A day on which nobody played gets its deal when it is first asked for, so these are bounded.
DAYS_BACK = 365


def leaderboard(day: date) -> CardGameQuerySet:
    """First attempts without hints, finished while the deal was still a secret."""
    return (
        CardGame.objects.filter(daily=day, first_attempt=True, hinted=False, score__isnull=False)
        .filter(player__is_active=True, struck_for="", finished_at__lt=end_of(day))
        .select_related("player")
        .order_by("-score", "finished_at", "pk")
    )


def place_of(game: CardGame) -> int | None:
    if game.daily_id is None or not (board := leaderboard(game.daily_id)).filter(pk=game.pk):
        return None
    sooner = Q(finished_at__lt=game.finished_at) | Q(finished_at=game.finished_at, pk__lt=game.pk)
    return board.filter(Q(score__gt=game.score) | Q(sooner, score=game.score)).count() + 1


def players_by_score(day: date) -> dict[int, int]:
    return dict(leaderboard(day).order_by().values_list("score").annotate(Count("pk")))


def first_day() -> date:
    """The earliest that can be played."""
    a_year_ago = today() - timedelta(days=DAYS_BACK)
    return min(DailyDeal.objects.aggregate(day=Min("day"))["day"] or a_year_ago, a_year_ago)


class Daily(NamedTuple):
    #: Whether a game on today's deal is over.
    is_played: bool
    #: That of the first such game.
    score: int | None
    #: The days in a row whose deal was played to its end in time. Today's may be still to play.
    streak: int


def progress(games: CardGameQuerySet) -> Daily:
    over = games.filter(daily__isnull=False, finished_at__isnull=False)
    over = over.order_by("-first_attempt", "pk")
    rows, now = list(over.values_list("daily", "score", "finished_at")), today()
    todays = [score for day, score, _at in rows if day == now]
    days = {day for day, score, at in rows if score is not None and at and at < end_of(day)}
    last = now if now in days else now - timedelta(days=1)
    streak = len(list(takewhile(lambda back: last - timedelta(days=back) in days, count())))
    return Daily(bool(todays), todays[0] if todays else None, streak)
