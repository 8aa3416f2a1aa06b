from fronts.models.tournament import Entry, SeasonScore, Tournament
from fronts.models.wars import Player, War

__all__ = ["Entry", "Player", "SeasonScore", "Tournament", "War"]
