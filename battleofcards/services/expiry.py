"""What becomes of games when their sessions expire."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import F
from django.utils import timezone

from battleofcards.models import CardGame
from battleofcards.sessions import GAME_KEY, GUEST_KEY, SessionStore

_AT_A_TIME = 500


def clear_expired_sessions() -> None:
    """A departed guest's games are deleted. An account's unfinished one counts as abandoned."""
    SessionStore.clear_expired()
    old = CardGame.objects.filter(
        started_at__lt=timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    )
    unfinished = old.filter(status=CardGame.Status.PLAYING, parked_game__isnull=True).exclude(
        player=None
    )
    guests = set(old.filter(player=None).order_by().values_list("guest_key", flat=True))
    tokens = set(unfinished.order_by().values_list("token", flat=True))
    if not guests and not tokens:
        return
    for session in Session.objects.iterator():
        data = session.get_decoded()
        guests.discard(data.get(GUEST_KEY))
        tokens.discard(data.get(GAME_KEY, {}).get("token"))
    for keys in _batches(guests):
        CardGame.objects.filter(guest_key__in=keys).delete()
    for keys in _batches(tokens):
        unfinished.filter(token__in=keys).update(
            status=CardGame.Status.ABANDONED,
            unpaid=CardGame.Unpaid.NOT_WON,
            # Dated today, a game from months ago would end the player's current streak.
            finished_at=F("started_at"),
        )


def _batches(keys: set[str]) -> Iterator[list[str]]:
    listed = list(keys)
    for first in range(0, len(listed), _AT_A_TIME):
        yield listed[first : first + _AT_A_TIME]
