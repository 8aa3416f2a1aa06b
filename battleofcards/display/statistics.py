"""A player's record under each rule set."""

from dataclasses import dataclass
from itertools import groupby, takewhile

from django.utils.translation import gettext as _

from battleofcards.models import CardGame, CardGameQuerySet
from heroes_lib.charts import LineChart, line_chart

FEWEST_CHARTED, SCORES_CHARTED = 3, 30


@dataclass(frozen=True)
class Statistics:
    games: int
    wins: int
    best_score: int | None
    current_streak: int
    best_streak: int
    chart: LineChart | None

    @property
    def win_rate(self) -> float:
        return self.wins / self.games if self.games else 0


def statistics(games: CardGameQuerySet) -> Statistics:
    """An abandoned game counts as lost, without a score. Practice from mid-game doesn't count."""
    counted = games.exclude(origin=CardGame.Origin.PRACTICE).order_by("finished_at", "pk")
    results = list(counted.values_list("status", "score"))
    won = [status == CardGame.Status.WON for status, _score in results]
    scores = [score for _status, score in results if score is not None]
    return Statistics(
        games=len(results),
        wins=sum(won),
        best_score=games.best_score(),
        current_streak=sum(takewhile(bool, reversed(won))),
        best_streak=max((sum(run) for _won, run in groupby(won)), default=0),
        chart=_chart(scores) if len(scores) >= FEWEST_CHARTED else None,
    )


def _chart(scores: list[int]) -> LineChart:
    latest = scores[-SCORES_CHARTED:]
    first = len(scores) - len(latest) + 1
    return line_chart(_("Scores of the latest games"), [(_("Score"), latest)], first_x=first)
