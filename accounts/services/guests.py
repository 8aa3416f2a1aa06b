from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from accounts.belongings import of_every_game
from accounts.models import GUEST_KEY, Guest, Player
from armies.models import Commander

_AT_A_TIME = 200


def guest_in(session: SessionBase) -> Player:
    """Made on first need. The caller has locked the session."""
    if GUEST_KEY not in session:
        session[GUEST_KEY] = Guest.objects.create().pk
    return Player(guest_id=session[GUEST_KEY])


@transaction.atomic
def claim(guest: Guest, commander: Commander) -> None:
    """The guest's row is left to the clearing, as a request in another tab may still name it."""
    commander = Commander.objects.lock_one(commander)
    for belongings in of_every_game():
        belongings.claim(guest, commander)


def clear_abandoned() -> None:
    """Expired sessions, the guests who lived in them, and whatever else each game lets go of."""
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    _delete_departed_guests()
    for belongings in of_every_game():
        belongings.clear()


def _delete_departed_guests() -> None:
    long_ago = timezone.now() - timedelta(seconds=settings.SESSION_COOKIE_AGE)
    if old := set(Guest.objects.filter(came_at__lt=long_ago).values_list("pk", flat=True)):
        sessions = Session.objects.iterator()
        departed = list(old - {session.get_decoded().get(GUEST_KEY) for session in sessions})
        for first in range(0, len(departed), _AT_A_TIME):
            Guest.objects.filter(pk__in=departed[first : first + _AT_A_TIME]).delete()
