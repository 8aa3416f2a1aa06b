"""One deck for a group of friends, each of whom plays it blind, with no hint and no undo."""

from accounts.models import Player
from battleofcards.models import CardGame, CardGameQuerySet
from battleofcards.services import accounts, play
from battleofcards.services.deals import Deal
from battleofcards.sessions import SessionStore


def deal_round(
    session: SessionStore, player: Player, rules: str, deck: str, round_url: str
) -> CardGame:
    """The caller allows each player one. A game that is in progress is put aside."""
    with session.locked():
        if current := session.game:
            session.put_aside(current.token)
        deal = Deal(rules, CardGame.Origin.ROUND, deck, round_url=round_url)
        return play.lay_out(session, player, deal)


def continue_round(session: SessionStore, player: Player, game: CardGame) -> None:
    accounts.take_up(session, player, game.token)


def unseal(games: CardGameQuerySet) -> None:
    """Once the round is over, they are stored games like any other."""
    games.update(is_sealed=False)
