"""Attempts at the daily deal, and its leaderboard."""

from datetime import date

from django.db.models import Q

from armies.models import Commander
from battleofcards.models import CardGame, CardGameQuerySet
from heroes_lib.moments import end_of


def first_attempt(player: Commander, day: date) -> CardGame | None:
    return player.card_games.filter(daily=day, first_attempt=True).first()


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
