"""Places and points."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

Who = TypeVar("Who")


class Result(NamedTuple):
    """Any win ranks above any loss."""

    won: bool
    score: int


class Placing(NamedTuple):
    #: None for a game that was given up or not finished in time.
    place: int | None
    points: int


def placings(results: Mapping[Who, Result | None]) -> dict[Who, Placing]:
    """Of all who began a round. Last place earns a point, and each place above it one more.

    Equal results share the higher place.

    >>> placed = placings({"Ann": Result(True, 9), "Bob": Result(False, -4), "Eve": None})
    >>> [tuple(each) for each in placed.values()]
    [(1, 3), (2, 2), (None, 0)]
    """
    finished = [result for result in results.values() if result]
    placed = dict.fromkeys(results, Placing(None, 0))
    for who, result in results.items():
        if result:
            ahead = sum(other > result for other in finished)
            placed[who] = Placing(ahead + 1, len(results) - ahead)
    return placed


class Total(NamedTuple):
    """Over an evening or a week. Of equal points, more rounds won stand higher."""

    points: int
    wins: int


def standings(totals: Mapping[Who, Total]) -> list[tuple[int, Who]]:
    """Best first, each with their place."""
    ranked = sorted(totals.values(), reverse=True)
    best_first = sorted(totals, key=totals.__getitem__, reverse=True)
    return [(ranked.index(totals[who]) + 1, who) for who in best_first]


def winners(totals: Mapping[Who, Total]) -> list[Who]:
    """Nobody wins without a point, or without a rival."""
    if len(totals) < 2:
        return []
    return [who for place, who in standings(totals) if place == 1 and totals[who].points]
