"""What the card game has for a player today. Every page asks, so details are read last."""

from accounts.models import Player
from battleofcards.models import Answer, CardGame, LiveGame
from battleofcards.queries.daily import Daily, progress

_MOST_ANSWERS = 9


def game_in_progress(player: Player, live: LiveGame | None) -> LiveGame | CardGame | None:
    """This browser's, or else the latest that waits elsewhere."""
    if live and live.in_progress:
        return live
    games = CardGame.objects.filter(**player.fields("player"), status=CardGame.Status.PLAYING)
    return games.waiting(besides=live).first() if games.exists() else None


def daily_of(player: Player) -> Daily:
    return progress(CardGame.objects.played_by(player))


def new_answers(player: Player) -> list[Answer]:
    """To their challenges, latest first. Opening a challenge marks its answers as seen."""
    theirs = player.fields("challenge__player", "challenge__guest")
    if not (unseen := Answer.objects.filter(**theirs, is_seen=False)).exists():
        return []
    over = unseen.exclude(game__finished_at=None).exclude(game__player__is_active=False)
    answers = over.select_related("challenge", "game__player").order_by("-game__finished_at")
    return list(answers[:_MOST_ANSWERS])
