"""Where decks come from."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random, SystemRandom

from battleofcards.models import CardGame, DailyDeal
from heroes_lib.workers import WorkersBusyError, compute
from rules.cards import BATTLE, Move, RuleSet, write
from rules.cards.difficulty import Difficulty, graded_deal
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
    #: The game whose challenge this deal answers.
    challenge: CardGame | None = None
    round_url: str = ""


def random_deal(rules: RuleSet) -> Deal:
    return Deal(rules.key, CardGame.Origin.RANDOM, write(rules.shuffled(SystemRandom())))


def proven_deal(rules: RuleSet, difficulty: Difficulty | None = None) -> Deal:
    # A SystemRandom can't be sent to a worker, so it seeds a generator that can.
    rng = Random(SystemRandom().getrandbits(256))
    if difficulty:
        deck = compute(graded_deal, rules, difficulty, rng, _SECONDS_TO_FIND_WINNABLE)
    else:
        deck = compute(winnable_deal, rules, rng, _SECONDS_TO_FIND_WINNABLE)
    if deck is None:
        raise WorkersBusyError
    return Deal(rules.key, CardGame.Origin(difficulty or CardGame.Origin.WINNABLE), write(deck))


def known_deal(game: CardGame, moves: Sequence[Move] = ()) -> Deal:
    """A stored game's deck again, from the start or from the position after those moves."""
    origin = CardGame.Origin.PRACTICE if moves else CardGame.Origin.SHARED
    return Deal(game.rules, origin, game.deck, write(moves))


def blind_deal(challenge: CardGame) -> Deal:
    """A friend's deck. A daily deal stays one, so that a first attempt at it can take a place."""
    origin = CardGame.Origin.DAILY if challenge.daily_id else CardGame.Origin.CHALLENGE
    return Deal(
        challenge.rules, origin, challenge.deck, day=challenge.daily_id, challenge=challenge
    )


def daily_deal(day: date) -> Deal:
    """One proven winnable deck for everyone."""
    with _dealing:
        stored = DailyDeal.objects.filter(day=day).first()
        if stored is None:
            # Searched for outside any transaction. Of servers that race, the first to save wins.
            deck = proven_deal(BATTLE).deck
            stored, _ = DailyDeal.objects.get_or_create(day=day, defaults={"deck": deck})
    return Deal(BATTLE.key, CardGame.Origin.DAILY, stored.deck, day=day)
