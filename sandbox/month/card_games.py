"""Card games for the scripts to replay. The coach played them, without seeing the deck."""

from dataclasses import dataclass
from functools import cache
from random import Random

from battleofcards.models import CardGame
from battleofcards.services.deals import Deal
from heroes_lib.moments import today
from rules.cards import BATTLE, Game, Move, write
from rules.cards.coach import autoplay

#: Few enough for the site's cache of replays to hold them all.
_DEALS = 32


@dataclass(frozen=True)
class PlayedDeal:
    deal: Deal
    all_but_last_move: str
    last_move: Move


def todays_deals(count: int) -> list[PlayedDeal]:
    """The same for everyone, so that no role is richer by luck at cards."""
    return [_played_deal(seed) for seed in Random(str(today())).sample(range(_DEALS), count)]


@cache
def _played_deal(seed: int) -> PlayedDeal:
    deck = BATTLE.shuffled(Random(seed))
    moves = autoplay(Game.start(BATTLE, deck))
    deal = Deal(BATTLE.key, CardGame.Origin.RANDOM, write(deck))
    return PlayedDeal(deal, write(moves[:-1]), moves[-1])
