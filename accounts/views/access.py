"""Who is playing."""

from django.http import HttpRequest

from accounts.models import GUEST_KEY, Guest, Player
from accounts.services.guests import guest_in
from armies.views.access import commander_of
from heroes_lib.sessions import locked_session


class UnclaimedError(Exception):
    """The page is this browser's guest's, and whoever has signed in since didn't take it along."""


def player_of(request: HttpRequest) -> Player:
    if commander := commander_of(request):
        return Player(commander)
    return Player(guest_id=request.session.get(GUEST_KEY, ""))


def admit(request: HttpRequest) -> Player:
    """For a request that stores something: a visitor without an account becomes a guest."""
    if player := player_of(request):
        return player
    with locked_session(request):
        return guest_in(request.session)


def guest_of(request: HttpRequest) -> Guest | None:
    """Whoever played in this browser without an account, even if somebody is signed in now."""
    key = request.session.get(GUEST_KEY)
    return Guest.objects.filter(pk=key).first() if key else None
