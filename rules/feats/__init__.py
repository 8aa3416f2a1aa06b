"""Feats: marks of skill, each judged from one card game, one puzzle, one battle or one run."""

from enum import StrEnum, auto


class Feat(StrEnum):
    """In the order in which they are shown. The values are stored."""

    SURVIVOR = auto()
    SCOUNDREL = auto()
    DONSOL = auto()
    LAST_BREATH = auto()
    LONG_BLADE = auto()
    STAIRCASE = auto()
    UNBROKEN = auto()
    NOT_A_DROP = auto()
    NO_RETREAT = auto()
    STEADY_HEART = auto()
    WHOLE_AGAIN = auto()
    PERFECT_GAME = auto()
    KEEN_EYE = auto()
    CLEAR_SIGHT = auto()
    RIGHT_TOOL = auto()
    HELD_THE_GATE = auto()
    OUTNUMBERED = auto()
    GIANT_SLAYER = auto()
    TURNED_TIDE = auto()
    BLACK_SKY = auto()
    BLOODLESS = auto()
    THREE_GATES = auto()
    UNDEFEATED = auto()
    VETERAN = auto()
    END_OF_THE_ROAD = auto()
