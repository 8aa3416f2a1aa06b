"""What becomes of games when their sessions expire, and of guests' games past a ceiling."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from battleofcards.models import CardGame
from battleofcards.sessions import GAME_KEY

MAX_GUEST_GAMES = 200_000
_AT_A_TIME = 500


def clear_games() -> None:
    _abandon_games_of_expired_sessions()
    _trim_guest_games()


def _abandon_games_of_expired_sessions() -> None:
    unfinished = CardGame.objects.filter(
        started_at__lt=timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE),
        status=CardGame.Status.PLAYING,
        parked_game__isnull=True,
    )
    if not (tokens := set(unfinished.order_by().values_list("token", flat=True))):
        return
    for session in Session.objects.iterator():
        tokens.discard(session.get_decoded().get(GAME_KEY, {}).get("token"))
    for keys in _batches(tokens):
        unfinished.filter(token__in=keys).update(
            status=CardGame.Status.ABANDONED,
            unpaid=CardGame.Unpaid.NOT_WON,
            # Dated today, a game from months ago would end the player's current streak.
            finished_at=F("started_at"),
        )


def _trim_guest_games() -> None:
    """Past the ceiling, deals given up without a move go first, and then the oldest games."""
    games = CardGame.objects.filter(player=None).order_by("pk")
    excess = games.count() - MAX_GUEST_GAMES
    for doomed in (games.filter(status=CardGame.Status.ABANDONED, moves=""), games):
        while excess > 0 and (
            batch := list(doomed.values_list("pk", flat=True)[: min(excess, _AT_A_TIME)])
        ):
            CardGame.objects.filter(pk__in=batch).delete()
            excess -= len(batch)


def _batches(keys: set[str]) -> Iterator[list[str]]:
    listed = list(keys)
    for first in range(0, len(listed), _AT_A_TIME):
        yield listed[first : first + _AT_A_TIME]
