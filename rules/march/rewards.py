"""What a won run earns."""

from rules.march.road import LEVELS

DAILY_LEVEL = 3


def points_for(level: int) -> int:
    """It pays as a card game with this score would."""
    return 8 + 2 * level


def level_opened_by(best_won: int) -> int:
    """`best_won` is 0 before the first win."""
    return min(best_won + 1, max(LEVELS))
