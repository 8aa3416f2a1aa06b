"""Changes to the live game. Each is made with the session locked and freshly read."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services.guests import guest_in
from armies.models import Commander, GameSettings, LedgerEntry
from armies.services.gold import change_gold
from battleofcards.models import CardGame, LiveGame, Stamp
from battleofcards.refusals import OUT_OF_SKIPS, not_allowed, refusing_bad_moves
from battleofcards.services.deals import Deal
from battleofcards.services.feats import award_feats
from battleofcards.sessions import SessionStore
from heroes_lib.moments import today
from heroes_lib.refusals import RefusedError
from rules.cards import SKIP, Move, parse_move
from rules.cards.coach import View, advise


class GameInProgressError(Exception):
    """Starting would abandon a game, and the player hasn't agreed to that."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game.token)
        self.game = game


def check_free_to_start(session: SessionStore, abandon: str) -> None:
    game = session.game
    if game and game.in_progress and game.token != abandon:
        raise GameInProgressError(game)


def start(session: SessionStore, player: Commander | None, deal: Deal, abandon: str = "") -> None:
    """`abandon` is the token of the game that the player has agreed to give up."""
    if not deal.day and deal.rules not in GameSettings.load().enabled_card_rules:
        raise RefusedError(_("That rule set is switched off on this site."))
    with session.locked():
        check_free_to_start(session, abandon)
        if (old := session.game) and old.in_progress:
            close(old)
        record = CardGame(
            rules=deal.rules,
            origin=deal.origin,
            deck=deal.deck,
            daily_id=deal.day,
            challenger=deal.challenger,
        )
        if player:
            record.player = Commander.objects.lock_one(player)
            record.session_key = session.session_key or ""
        else:
            record.guest_id = guest_in(session).guest_id
        if deal.day == today():
            earlier = CardGame.objects.filter(
                daily=deal.day, player=record.player, guest=record.guest_id
            )
            record.first_attempt = not earlier.exists()
            # This game could scout for an attempt that is still open on another device.
            earlier.filter(finished_at=None).update(first_attempt=False)
        record.save()
        session.game = LiveGame(record.token, deal.rules, deal.origin, deal.deck, deal.moves)


def move(session: SessionStore, stamp: Stamp, notation: str) -> None:
    with session.locked(), refusing_bad_moves():
        chosen = parse_move(notation)
        if _was_just_played(session.game, stamp, chosen):
            return
        game = _game_at(session, stamp)
        if chosen == SKIP and game.out_of_skips:
            raise not_allowed(OUT_OF_SKIPS)
        session.game = game = game.after(chosen)
        if not game.in_progress:
            close(game)


def undo(session: SessionStore, stamp: Stamp) -> None:
    with session.locked():
        game = _game_at(session, stamp)
        if not game.history.can_undo:
            raise RefusedError(_("A move that revealed a card can't be undone."))
        session.game = game.undone()


def hint(session: SessionStore, stamp: Stamp) -> None:
    # The coach thinks before the lock is taken; the stamp then proves the position unchanged.
    advice = advise(View.of(_game_at(session, stamp).history.game))
    with session.locked():
        given = {"move": str(advice.move), "reason": advice.reason.value, "chance": advice.chance}
        session.game = replace(_game_at(session, stamp), hinted=True, hint=given)


def close(game: LiveGame) -> None:
    """Stores a finished or abandoned game, and pays for it, once."""
    playing = CardGame.objects.playing(game)
    players = Commander.objects.lock(*playing.exclude(player=None).values_list("player", flat=True))
    for record in playing.select_for_update():
        position = game.history.game
        record.status = CardGame.Status.ABANDONED if game.in_progress else position.status.value
        record.score = position.score.total if position.score else None
        record.moves, record.hinted = game.moves, game.hinted
        record.parked_game, record.session_key = None, ""
        record.finished_at = timezone.now()
        _pay(record, next(iter(players.values()), None))
        record.save()
        award_feats(record)


def _game_at(session: SessionStore, stamp: Stamp) -> LiveGame:
    game = session.game
    if game is None or (game.token, game.step) != stamp or not game.in_progress:
        raise RefusedError(
            _("The game had moved on, so nothing more was done. This is the current table.")
        )
    return game


def _was_just_played(game: LiveGame | None, stamp: Stamp, move: Move) -> bool:
    """True of a move sent again: by a double click, or because its answer was lost."""
    return (
        game is not None
        and (game.token, game.step - 1) == stamp
        and game.moves.split()[-1:] == [str(move)]
    )


def _pay(record: CardGame, player: Commander | None) -> None:
    """Or notes why not. The caller has locked the player."""
    game_settings = GameSettings.load()
    unpaid = game_settings.card_pay.why_unpaid(
        won=record.status == CardGame.Status.WON,
        fresh_deal=record.origin in CardGame.UNSEEN,
        hinted=record.hinted,
        guest=player is None,
        paid_today=CardGame.objects.paid_today().filter(player=player).count() if player else 0,
    )
    record.unpaid = unpaid or ""
    if player and not unpaid:
        record.gold = game_settings.card_pay.gold(record.score or 0)
        change_gold(
            player, game_settings, record.gold, LedgerEntry.Reason.CARDS, source=record.token
        )
