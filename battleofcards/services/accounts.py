"""A guest's games become an account's on signing in or up."""

from django.db.models import Q

from armies.models import Commander
from battleofcards.models import CardGame
from battleofcards.services.play import resume
from battleofcards.sessions import GUEST_KEY, SessionStore
from heroes_lib.moments import today


def claim_games(session: SessionStore, user: Commander) -> None:
    with session.locked():
        player = Commander.objects.lock_one(user)
        if guest_key := session.pop(GUEST_KEY, None):
            games = CardGame.objects.filter(guest_key=guest_key)
            # A past day's leaderboard is closed, and an account has one first attempt a day.
            tried = player.card_games.exclude(daily=None).values("daily")
            games.filter(Q(daily__lt=today()) | Q(daily__in=tried)).update(first_attempt=False)
            # An attempt left unfinished while the same deal was played as a guest has been scouted.
            scouted = player.card_games.filter(daily__in=games.values("daily"), finished_at=None)
            scouted.update(first_attempt=False)
            games.update(player=player, guest_key="")
        resume(session, player)
