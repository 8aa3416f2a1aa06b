"""A player's progress, and the tables of scores."""

from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import F, Max, Q, Window
from django.db.models.functions import RowNumber
from django.db.models.lookups import Exact

from accounts.models import Player
from heroes_lib.moments import end_of, today
from march.models import Run, RunQuerySet
from rules.march.rewards import level_opened_by


def run_in_progress(player: Player) -> Run | None:
    return Run.objects.of(player).playing().first()


def waiting_for(player: Player) -> RunQuerySet:
    """Runs in progress, and those whose link a friend has answered."""
    runs = Run.objects.of(player).filter(Q(finished_at=None) | Q(has_news=True))
    return runs.order_by("-played_at", "-pk").for_lists()


def first_on_road(player: Player, run: Run) -> Run | None:
    return Run.objects.of(player).filter(seed=run.seed).order_by("pk").first()


def rivals_of(run: Run, most: int, chosen: Run | None = None) -> list[Run]:
    """The one chosen, whoever answered its link, and then the best first attempts on its road."""
    others = Run.objects.finished().of_unbanned().filter(seed=run.seed).exclude(pk=run.pk)
    others = others.select_related("commander").best_first()
    firsts = others.filter(first_attempt=True, struck_for="")
    asked_id = chosen.pk if chosen else run.challenger_id
    asked = others.filter(pk=asked_id) if asked_id else others.none()
    found = [*asked, *firsts.filter(challenger=run)[:most], *firsts[:most]]
    return list(dict.fromkeys(found))[:most]


def open_level(player: Player) -> int:
    """The highest that the player may set out on."""
    won = Run.objects.of(player).filter(origin=Run.Origin.OWN, won=True)
    return level_opened_by(won.aggregate(level=Max("level"))["level"] or 0)


def own_bests(player: Player) -> dict[int, Run]:
    runs = Run.objects.of(player).finished().filter(origin=Run.Origin.OWN)
    return {run.level: run for run in _best_of_each(runs, "level")}


def best_scores(level: int) -> RunQuerySet:
    """Each commander's best run on a new road."""
    runs = _ranked().filter(origin=Run.Origin.OWN, level=level, score__gt=0)
    return _best_of_each(runs, "commander")


def daily_table(day: date) -> RunQuerySet:
    """First attempts that were finished on their day."""
    return _ranked().filter(day=day, first_attempt=True, finished_at__lt=end_of(day)).best_first()


def place_of(run: Run) -> int | None:
    if run.day is None or not (table := daily_table(run.day)).filter(pk=run.pk).exists():
        return None
    sooner = Q(finished_at__lt=run.finished_at) | Q(finished_at=run.finished_at, pk__lt=run.pk)
    higher = Q(score__gt=run.score) | Q(sooner, score=run.score)
    return table.filter(Q(won__gt=run.won) | Q(higher, won=run.won)).count() + 1


class Daily(NamedTuple):
    #: Whether the first attempt at today's March is finished.
    played: bool
    score: int | None
    #: The days in a row whose March was finished in time. Today's may be still to play.
    streak: int


def daily_of(player: Player) -> Daily:
    attempts = Run.objects.of(player).filter(first_attempt=True).exclude(day=None)
    scores = {
        day: score
        for day, score, finished_at in attempts.values_list("day", "score", "finished_at")
        if day and finished_at and finished_at < end_of(day)
    }
    played = today() in scores
    last, streak = today() - timedelta(days=not played), 0
    while last - timedelta(days=streak) in scores:
        streak += 1
    return Daily(played, scores.get(today()), streak)


def _ranked() -> RunQuerySet:
    runs = Run.objects.finished().filter(commander__is_active=True, struck_for="")
    return runs.select_related("commander").for_lists()


def _best_of_each(runs: RunQuerySet, field: str) -> RunQuerySet:
    rank = Window(RowNumber(), partition_by=F(field), order_by=["-won", "-score", "finished_at"])
    return runs.for_lists().filter(Exact(rank, 1)).best_first()
