from armies.services.feats import award
from battleofcards.models import CardGame
from rules.feats.cards import of_game


def award_feats(*games: CardGame) -> None:
    """For stored games. A guest's earn theirs when they come to an account."""
    for game in games:
        if game.player_id and game.finished_at and game.status == CardGame.Status.WON:
            blind = game.origin in CardGame.UNSEEN or game.first_attempt
            feats = of_game(game.history, blind=blind, hinted=game.hinted)
            award(game.player_id, feats, game.finished_at, game.token)
