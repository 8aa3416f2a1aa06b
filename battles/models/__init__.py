from battles.models.battle import RULES_CHOICES, RULES_NAMES, Battle
from battles.models.report import Party, Report
from battles.models.tournament import Entry, SeasonScore, Tournament
from battles.models.wars import Player, War

__all__ = [
    "RULES_CHOICES",
    "RULES_NAMES",
    "Battle",
    "Entry",
    "Party",
    "Player",
    "Report",
    "SeasonScore",
    "Tournament",
    "War",
]
