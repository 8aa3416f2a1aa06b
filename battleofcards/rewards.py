"""Gold for a win at cards."""

from django.utils import timezone

from armies import gold
from armies.models import Commander, GameSettings, LedgerEntry
from battleofcards.models import CardGame
from heroes_lib.moments import midnight_before


def reward(game: CardGame, player: Commander | None) -> None:
    """Pays for a game that has just ended, or notes why not. The caller has locked the player."""
    if game.status != CardGame.Status.WON:
        game.unpaid = CardGame.Unpaid.NOT_WON
    elif game.origin not in CardGame.UNSEEN:
        game.unpaid = CardGame.Unpaid.SEEN
    elif game.hinted:
        game.unpaid = CardGame.Unpaid.HINTED
    elif player is None:
        game.unpaid = CardGame.Unpaid.GUEST
    else:
        _pay(game, player, GameSettings.load())


def _pay(game: CardGame, player: Commander, game_settings: GameSettings) -> None:
    midnight = midnight_before(timezone.now())
    paid_today = player.card_games.filter(gold__gt=0, finished_at__gte=midnight).count()
    if not (game_settings.gold_per_card_point and game_settings.paid_card_wins_per_day):
        game.unpaid = CardGame.Unpaid.SWITCHED_OFF
    elif paid_today >= game_settings.paid_card_wins_per_day:
        game.unpaid = CardGame.Unpaid.DAY_LIMIT
    else:
        game.gold = (game.score or 0) * game_settings.gold_per_card_point
        gold.change_gold(
            player, game_settings, game.gold, LedgerEntry.Reason.CARDS, source=game.token
        )
