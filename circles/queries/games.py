"""What the three games offer to a circle, and how a round of each came out."""

from collections.abc import Sequence

from armies.models import GameSettings, UnitType
from circles.models import Attempt, Round
from circles.queries.progress import attempt_states
from fronts.forecast.tournament import play_tournament
from heroes_lib.workers import compute
from rules.circles.places import Result
from rules.circles.programmes import Game, Pick
from rules.march import LEVELS
from rules.war.tournament import Score


def offered_picks() -> list[Pick]:
    """The programmes play the first of each game."""
    settings = GameSettings.load()
    picks = [Pick(Game.CARDS, key) for key in settings.enabled_card_rules]
    if not UnitType.objects.exists():
        return picks
    if settings.march_enabled:
        picks += [Pick(Game.MARCH, str(level)) for level in LEVELS]
    return [*picks, Pick(Game.FRONTS)] if settings.wars_enabled else picks


def results_of(round: Round) -> dict[int, Result | None]:
    """By attempt."""
    if round.game != Game.FRONTS:
        return {state.id: state.result for state in attempt_states(round)}
    attempts = list(round.attempts.all())
    if len(attempts) < 2:
        return {attempt.pk: Result(False, 0) for attempt in attempts}
    scores = wars_between(round, attempts)
    return {
        attempt.pk: Result(False, score.points)
        for attempt, score in zip(attempts, scores, strict=True)
    }


def wars_between(round: Round, attempts: Sequence[Attempt]) -> list[Score]:
    """Every plan meets every other, with the same dice each time that this is asked."""
    assert round.army
    plans = [attempt.plan or {} for attempt in attempts]
    return compute(play_tournament, round.army.warriors, plans, round.setup["seed"])
