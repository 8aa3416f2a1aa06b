"""Everything that must hold at the end of a run."""

from sandbox.month import books, honesty, limits, survival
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
    limits.tournaments_pay_each_address_once,
    survival.nobody_is_stuck,
    survival.raided_keep_three_quarters,
    honesty.playing_beats_idling,
    honesty.devotion_beats_bullying,
    honesty.cooperation_gains_nothing,
)


def faults(diary: Diary) -> dict[str, list[str]]:
    """By the name of the check."""
    return {check.__name__: list(check(diary)) for check in CHECKS}
