"""What the card game has for a player today. Each is one query."""

from django.db.models import QuerySet

from accounts.models import Player
from battleofcards.models import Answer, CardGame, LiveGame
from battleofcards.queries.daily import Progress, progress


def game_in_progress(player: Player, live: LiveGame | None) -> CardGame | None:
    """This browser's, or else the latest that waits elsewhere. `cards:resume` opens either."""
    if live and live.in_progress:
        return CardGame.objects.of(live)
    unfinished = CardGame.objects.played_by(player).filter(status=CardGame.Status.PLAYING)
    return unfinished.waiting(besides=live).first()


def daily_of(player: Player) -> Progress:
    return progress(CardGame.objects.played_by(player))


def new_answers(player: Player) -> QuerySet[Answer]:
    """To their challenges, latest first. Opening a challenge marks its answers as seen."""
    if not player:
        return Answer.objects.none()
    theirs = player.fields("challenge__player", "challenge__guest")
    return (
        Answer.objects.filter(**theirs, is_seen=False, game__finished_at__isnull=False)
        .exclude(game__player__is_active=False)
        .select_related("challenge", "game__player")
        .order_by("-game__finished_at")
    )
