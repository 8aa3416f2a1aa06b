"""The daily tournament of three fronts: who meets whom, and what a place is worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

#: The lords join a field of fewer commanders than this.
SMALL_FIELD = 10
FIRST_RATING = 1000
#: A plan's points are its share of wars won, with draws as half, out of this many.
FULL_POINTS = 1000
#: Enough wars for each plan that the dice hardly matter, and all that a day can afford.
_WARS_EACH, _MOST_WARS = 1000, 600_000
_RATING_STEP = 100


@dataclass(frozen=True, slots=True)
class Entrant:
    rating: int = FIRST_RATING
    is_lord: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    won: int
    drawn: int
    lost: int

    @property
    def points(self) -> int:
        return round(
            FULL_POINTS * (self.won + self.drawn / 2) / (self.won + self.drawn + self.lost)
        )


@dataclass(frozen=True, slots=True)
class Result:
    place: int
    points: int
    prize: int
    rating: int
    rating_change: int


def rounds(field: int) -> list[int]:
    """The plans stand in a ring, and in each round each attacks the one so many places on.

    Every plan meets every other equally often where that is affordable.

    >>> rounds(4)[:7], len(rounds(10_000))
    ([1, 2, 3, 1, 2, 3, 1], 60)
    """
    affordable = max(1, _MOST_WARS // field)
    everyone = list(range(1, field))
    wanted = min(affordable, _WARS_EACH // 2)
    return (everyone * max(1, wanted // len(everyone)))[:affordable]


def everyone_meets(field: int) -> bool:
    return 2 * len(rounds(field)) >= field - 1


def results(
    entrants: Sequence[Entrant], scores: Sequence[Score], prizes: Sequence[int]
) -> list[Result]:
    """Of equal points the earlier entrant's stand higher. A lord's prize is paid to nobody."""
    points = [score.points for score in scores]
    ranking = sorted(range(len(entrants)), key=lambda number: -points[number])
    places = {number: place for place, number in enumerate(ranking, 1)}
    gold = dict(zip(ranking, prizes, strict=False))
    field_rating = fmean(each.rating for each in entrants)
    placed = []
    for number, entrant in enumerate(entrants):
        prize = 0 if entrant.is_lord else gold.get(number, 0)
        change = _rating_change(entrant.rating, field_rating, points[number])
        placed.append(
            Result(places[number], points[number], prize, entrant.rating + change, change)
        )
    return placed


def _rating_change(rating: int, field_rating: float, points: int) -> int:
    """Elo, with the whole field as one opponent."""
    expected: float = 1 / (1 + 10.0 ** ((field_rating - rating) / 400))
    return round(_RATING_STEP * (points / FULL_POINTS - expected))
