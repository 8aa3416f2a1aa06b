from march.models.runs import DailyRoad, Run, RunQuerySet
from march.models.setup import Setup

__all__ = ["DailyRoad", "Run", "RunQuerySet", "Setup"]
