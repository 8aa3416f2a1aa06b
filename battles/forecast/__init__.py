"""The odds of a battle, from thousands of battles fought at once in NumPy.

Only `rules.war` judges a real battle; this package draws from the same distribution, faster.
"""

from battles.forecast.engine import affordable_runs, forecast, odds_of
from battles.forecast.results import Forecast, Losses, Prospect

__all__ = ["Forecast", "Losses", "Prospect", "affordable_runs", "forecast", "odds_of"]
