"""Which round comes next, and how long it lasts."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta, tzinfo
from enum import StrEnum
from typing import NamedTuple

from rules.circles.days import next_midnight

MAX_MEMBERS = 50
EVENING_ROUNDS = 3


class Game(StrEnum):
    """In the order of an evening, which ends with all plans turned over at once."""

    CARDS = "cards"
    MARCH = "march"
    FRONTS = "fronts"


class Pick(NamedTuple):
    game: Game
    #: The cards' rule set or the March's level.
    variant: str = ""

    def __str__(self) -> str:
        return f"{self.game}:{self.variant}"

    @classmethod
    def parse(cls, text: str) -> "Pick":
        game, _colon, variant = text.partition(":")
        return cls(Game(game), variant)


class Pace(StrEnum):
    EVENING = "evening"
    DAILY = "daily"
    BY_HAND = "by_hand"
    CHALLENGE = "challenge"


_LENGTHS = {
    Pace.EVENING: timedelta(minutes=30),
    Pace.BY_HAND: timedelta(days=1),
    Pace.CHALLENGE: timedelta(days=7),
}


def deadline(pace: Pace, now: datetime, zone: tzinfo) -> datetime:
    return next_midnight(now, zone) if pace is Pace.DAILY else now + _LENGTHS[pace]


def usual_picks(offered: Sequence[Pick]) -> list[Pick]:
    """The first that is offered of each game. The host may have switched some off."""
    firsts = {pick.game: pick for pick in reversed(offered)}
    return [firsts[game] for game in Game if game in firsts]


def evening_pick(rounds_played: int, offered: Sequence[Pick]) -> Pick:
    picks = usual_picks(offered)
    return picks[rounds_played % len(picks)]


def daily_pick(day: date, offered: Sequence[Pick]) -> Pick:
    picks = usual_picks(offered)
    return picks[day.toordinal() % len(picks)]


def all_have_played(awaited: set[int], finished: set[int]) -> bool:
    """One who plays before any friend has joined must not close the round on them."""
    return len(awaited | finished) > 1 and awaited <= finished
