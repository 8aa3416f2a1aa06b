"""Where decks come from."""

import threading
from dataclasses import dataclass
from datetime import date
from random import Random, SystemRandom

from battleofcards.models import CardGame, DailyDeal
from heroes_lib.moments import today
from heroes_lib.workers import PLAY, WorkersBusyError
from rules.cards import BATTLE, RuleSet, write
from rules.cards.solver import winnable_deal

_SECONDS_TO_FIND_WINNABLE = 5
#: Those who come at midnight wait for one search, where each would start their own.
_dealing = threading.Lock()


@dataclass(frozen=True)
class Deal:
    rules: str
    origin: CardGame.Origin
    deck: str
    #: Moves already played, where practice starts in mid-game.
    moves: str = ""
    day: date | None = None


def random_deal(rules: RuleSet) -> Deal:
    return Deal(rules.key, CardGame.Origin.RANDOM, write(rules.shuffled(SystemRandom())))


def proven_deal(rules: RuleSet) -> Deal:
    # A SystemRandom can't be sent to a worker, so it seeds a generator that can.
    rng = Random(SystemRandom().getrandbits(256))
    deck = PLAY.compute(winnable_deal, rules, rng, _SECONDS_TO_FIND_WINNABLE)
    if deck is None:
        raise WorkersBusyError
    return Deal(rules.key, CardGame.Origin.WINNABLE, write(deck))


def known_deal(game: CardGame, move_count: int = 0) -> Deal:
    """A stored game's deck again, from the start or from one of its positions."""
    origin = CardGame.Origin.PRACTICE if move_count else CardGame.Origin.SHARED
    return Deal(game.rules, origin, game.deck, write(game.history.moves[:move_count]))


def todays_deal() -> Deal:
    """One proven winnable deck for everyone."""
    day = today()
    with _dealing:
        stored = DailyDeal.objects.filter(day=day).first()
        if stored is None:
            # Searched for outside any transaction. Of servers that race, the first to save wins.
            deck = proven_deal(BATTLE).deck
            stored, _ = DailyDeal.objects.get_or_create(day=day, defaults={"deck": deck})
    return Deal(BATTLE.key, CardGame.Origin.DAILY, stored.deck, day=day)
