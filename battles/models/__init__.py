from battles.models.battle import RULES_CHOICES, RULES_NAMES, UNCOUNTED_WORDS, Battle
from battles.models.report import Party, Report

__all__ = [
    "RULES_CHOICES",
    "RULES_NAMES",
    "UNCOUNTED_WORDS",
    "Battle",
    "Party",
    "Report",
]
