"""Changes to the live game. Each is made with the session locked and freshly read."""

from dataclasses import replace

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.services.guests import guest_in
from armies.models import Commander, GameSettings, LedgerEntry
from armies.queries import paid_wins_today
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


def start(
    session: SessionStore, commander: Commander | None, deal: Deal, abandon: str = ""
) -> None:
    """`abandon` is the token of the game that the player has agreed to give up."""
    if not deal.day and deal.rules not in GameSettings.load().enabled_card_rules:
        raise RefusedError(_("That rule set is switched off on this site."))
    with session.locked():
        check_free_to_start(session, abandon)
        if (old := session.game) and old.in_progress:
            close(old)
        lay_out(session, Player(commander) or guest_in(session), deal)


def lay_out(session: SessionStore, player: Player, deal: Deal) -> CardGame:
    """The caller has locked the session, and cleared its table."""
    player.lock()
    record = CardGame(
        **player.fields("player"),
        rules=deal.rules,
        origin=deal.origin,
        deck=deal.deck,
        given_moves=len(deal.moves.split()),
        daily_id=deal.day,
        round_url=deal.round_url,
        is_sealed=deal.origin == CardGame.Origin.ROUND,
        session_key=session.session_key or "",
    )
    if deal.day == today():
        earlier = CardGame.objects.played_by(player).filter(daily=deal.day)
        record.first_attempt = not earlier.exists()
        # This game could scout for an attempt that is still open on another device.
        earlier.filter(finished_at=None).update(first_attempt=False)
    record.save()
    if deal.challenge:
        deal.challenge.answers.create(game=record)
    session.game = LiveGame(record.token, deal.rules, deal.origin, deal.deck, deal.moves)
    return record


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
        game = _helped_game_at(session, stamp)
        if not game.history.can_undo:
            raise RefusedError(_("A move that revealed a card can't be undone."))
        session.game = game = game.undone()
        if game.origin == CardGame.Origin.PRACTICE:
            kept = len(game.history.steps)
            CardGame.objects.playing(game).filter(given_moves__gt=kept).update(given_moves=kept)


def hint(session: SessionStore, stamp: Stamp) -> None:
    # The coach thinks before the lock is taken; the stamp then proves the position unchanged.
    advice = advise(View.of(_helped_game_at(session, stamp).history.game))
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
    if game is None:
        raise RefusedError(
            _("Nothing was done: that game was put aside, or taken up on another device.")
        )
    if (game.token, game.step) != stamp or not game.in_progress:
        raise RefusedError(
            _("The game had moved on, so nothing more was done. This is the current table.")
        )
    return game


def _helped_game_at(session: SessionStore, stamp: Stamp) -> LiveGame:
    if (game := _game_at(session, stamp)).origin == CardGame.Origin.ROUND:
        raise RefusedError(_("A round is played without hints or undo."))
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
        paid_today=paid_wins_today(player) if player else 0,
    )
    record.unpaid = unpaid or ""
    if player and not unpaid:
        record.gold = game_settings.card_pay.gold(record.score or 0)
        change_gold(
            player, game_settings, record.gold, LedgerEntry.Reason.CARDS, source=record.token
        )
