from enum import Enum, auto

from rules.errors import RuleError


class Obstacle(Enum):
    """What stands in the way of a move."""

    RUN_OVER = auto()
    NOT_ON_TABLE = auto()
    BANNER_FIRST = auto()
    NOT_READY = auto()
    AT_THE_GATE = auto()
    DECK_EMPTY = auto()
    TURN_BEGUN = auto()
    JUST_SKIPPED = auto()


class IllegalMoveError(RuleError):
    def __init__(self, obstacle: Obstacle) -> None:
        super().__init__(obstacle)
        self.obstacle = obstacle
