"""An account's games follow it: from a guest's session, and from device to device."""

from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Guest, Player
from armies.models import Commander
from battleofcards.models import CardGame, LiveGame
from battleofcards.services.feats import award_feats
from battleofcards.sessions import GAME_KEY, SessionStore
from heroes_lib.moments import today
from heroes_lib.refusals import RefusedError


def claim_games(guest: Guest, commander: Commander) -> None:
    games = CardGame.objects.filter(guest=guest)
    # A past day's leaderboard is closed, and an account has one first attempt a day.
    tried = commander.card_games.exclude(daily=None).values("daily")
    games.filter(Q(daily__lt=today()) | Q(daily__in=tried)).update(first_attempt=False)
    # An attempt left unfinished while the same deal was played as a guest has been scouted.
    scouted = commander.card_games.filter(daily__in=games.values("daily"), finished_at=None)
    scouted.update(first_attempt=False)
    won = list(games.filter(status=CardGame.Status.WON).values_list("pk", flat=True))
    games.update(player=commander, guest=None)
    award_feats(*commander.card_games.filter(pk__in=won).order_by("finished_at"))


def switch_to(session: SessionStore, commander: Commander) -> None:
    """On signing in. A game that the guest has kept is put aside for them."""
    with session.locked():
        if (game := session.game) and not commander.card_games.filter(token=game.token).exists():
            session.put_aside(game.token)
            session.pop(GAME_KEY, None)
        resume(session, Player(commander))


def resume(session: SessionStore, player: Player) -> None:
    """Takes up the latest game that was put aside, unless another is in progress."""
    with session.locked():
        if (current := session.game) and current.in_progress:
            return
        player.lock()
        if record := CardGame.objects.played_by(player).parked().first():
            _unpark(session, record)


def take_up(session: SessionStore, player: Player, token: str) -> None:
    """Moves one of the player's games to this session, and puts aside the one that was here.

    It travels by way of its row, so it is never in two sessions, and no two are locked at once.
    """
    games = CardGame.objects.played_by(player).filter(token=token)
    for key in games.exclude(session_key=session.session_key).values_list("session_key", flat=True):
        SessionStore(key).put_aside(token)
    with session.locked():
        current = session.game
        if current and current.token == token:
            return
        player.lock()
        if not (record := games.parked().first()):
            raise RefusedError(_("That game is no longer waiting. It may have been finished."))
        if current:
            session.put_aside(current.token)
        _unpark(session, record)


def _unpark(session: SessionStore, record: CardGame) -> None:
    if game := LiveGame.from_json(record.parked_game):
        session.game = game
        record.parked_game, record.session_key = None, session.session_key or ""
        record.save(update_fields=["parked_game", "session_key"])
