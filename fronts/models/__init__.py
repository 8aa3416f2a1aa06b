from fronts.models.tournament import Entry, SeasonScore, Tournament
from fronts.models.wars import War

__all__ = ["Entry", "SeasonScore", "Tournament", "War"]
