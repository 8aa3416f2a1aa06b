"""Everything that must hold at the end of a run."""

from sandbox.month import books, limits, survival
from sandbox.month.diary import Diary

CHECKS = (
    books.ledgers_balance,
    books.gold_has_a_source,
    books.warriors_are_accounted_for,
    books.ratings_sum_to_a_constant,
    limits.attacks_are_limited,
    limits.shields_hold,
    limits.repeat_wins_are_unrated,
    limits.ladder_loot_is_limited,
    limits.card_pay_is_limited,
    survival.nobody_is_stuck,
    survival.idle_newcomers_last_a_day,
)


def faults(diary: Diary) -> dict[str, list[str]]:
    """By the name of the check."""
    return {check.__name__: list(check(diary)) for check in CHECKS}
