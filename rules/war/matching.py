"""How evenly two armies are matched, by their strengths."""

from enum import StrEnum

#: A fight is fair while neither army is more than this many times as strong as the other.
FAIR_RATIO = 1.25


class Match(StrEnum):
    WEAKER = "weaker"
    FAIR = "fair"
    STRONGER = "stronger"


def match(theirs: int, ours: int) -> Match:
    """
    >>> [str(match(theirs, 100)) for theirs in (79, 80, 125, 126)]
    ['weaker', 'fair', 'fair', 'stronger']
    """
    if theirs < ours / FAIR_RATIO:
        return Match.WEAKER
    return Match.STRONGER if theirs > ours * FAIR_RATIO else Match.FAIR


def mismatch(theirs: int, ours: int) -> float:
    """How many times as strong the stronger army is."""
    return max(theirs, ours) / max(1, min(theirs, ours))
