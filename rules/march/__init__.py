"""The March: Battle of Cards in which the weapon is an army."""

from rules.march.banners import BANNERS
from rules.march.cards import Band, Card, Counts, Heart, Recruits
from rules.march.fights import Meeting, Outcome
from rules.march.history import History, Step
from rules.march.march import MAX_HEALTH, TURNS_PER_ACT, March, Status
from rules.march.moves import SKIP, Move
from rules.march.road import LEVELS, Road

__all__ = [
    "BANNERS",
    "LEVELS",
    "MAX_HEALTH",
    "SKIP",
    "TURNS_PER_ACT",
    "Band",
    "Card",
    "Counts",
    "Heart",
    "History",
    "March",
    "Meeting",
    "Move",
    "Outcome",
    "Recruits",
    "Road",
    "Status",
    "Step",
]
