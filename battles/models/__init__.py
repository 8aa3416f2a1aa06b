from battles.models.battle import RULES_CHOICES, RULES_NAMES, Battle
from battles.models.report import Party, Report

__all__ = [
    "RULES_CHOICES",
    "RULES_NAMES",
    "Battle",
    "Party",
    "Report",
]
