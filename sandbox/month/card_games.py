"""Card games for the scripts to replay. The coach played them, without seeing the deck."""

from dataclasses import dataclass
from functools import cache
from random import Random

from battleofcards.models import CardGame
from battleofcards.services.deals import Deal
from rules.cards import BATTLE, Game, Move, write
from rules.cards.coach import autoplay

#: Few enough for the site's cache of replays to hold them all.
_DEALS = 32


@dataclass(frozen=True)
class PlayedDeal:
    deal: Deal
    all_but_last_move: str
    last_move: Move


def any_played_deal(rng: Random) -> PlayedDeal:
    return _played_deal(rng.randrange(_DEALS))


@cache
def _played_deal(seed: int) -> PlayedDeal:
    deck = BATTLE.shuffled(Random(seed))
    moves = autoplay(Game.start(BATTLE, deck))
    deal = Deal(BATTLE.key, CardGame.Origin.RANDOM, write(deck))
    return PlayedDeal(deal, write(moves[:-1]), moves[-1])
