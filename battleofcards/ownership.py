"""Whose games are whose. A guest's become an account's on signing in or up."""

from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from armies.lookups import lock_commander
from armies.models import Commander
from battleofcards import daily, services
from battleofcards.models import CardGame, CardGameQuerySet
from battleofcards.sessions import GUEST_KEY, session_of


def own_games(request: HttpRequest) -> CardGameQuerySet:
    if request.user.is_authenticated:
        return CardGame.objects.filter(player=request.user)
    if guest_key := request.session.get(GUEST_KEY):
        return CardGame.objects.filter(guest_key=guest_key)
    return CardGame.objects.none()


def claim_games(request: HttpRequest, user: Commander, **kwargs: Any) -> None:
    session = session_of(request)
    with session.locked():
        player = lock_commander(user)
        if guest_key := session.pop(GUEST_KEY, None):
            games = CardGame.objects.filter(guest_key=guest_key)
            # A past day's leaderboard is closed, and an account has one first attempt a day.
            tried = player.card_games.exclude(daily=None).values("daily")
            games.filter(Q(daily__lt=daily.today()) | Q(daily__in=tried)).update(
                first_attempt=False
            )
            # An attempt left unfinished while the same deal was played as a guest has been scouted.
            scouted = player.card_games.filter(daily__in=games.values("daily"), finished_at=None)
            scouted.update(first_attempt=False)
            games.update(player=player, guest_key="")
        services.resume(session, player)
