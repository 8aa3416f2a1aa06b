"""The odds of a battle: exact for Basic and Armored, and from many battles at once for Tactical.

Only `rules.war` judges a real battle.
"""

from battles.forecast.engine import affordable_runs, forecast, odds_of
from battles.forecast.results import Forecast, Losses, Prospect

__all__ = ["Forecast", "Losses", "Prospect", "affordable_runs", "forecast", "odds_of"]
