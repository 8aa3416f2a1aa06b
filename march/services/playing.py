"""Changes to a run. Each is made with its player locked and the run freshly read."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Player
from armies.models import Commander, GameSettings, LedgerEntry
from armies.queries import paid_wins_today
from armies.services.feats import award
from armies.services.gold import change_gold
from heroes_lib.refusals import RefusedError
from march.models import Run, RunQuerySet
from march.services.starting import check_switched_on
from rules.feats.march import of_run
from rules.march import Move, Status
from rules.march.errors import Obstacle
from rules.march.rewards import points_for

_WHY_NOT = {
    Obstacle.NOT_ON_TABLE: gettext_lazy("That card is not on the table."),
    Obstacle.BANNER_FIRST: gettext_lazy("Choose a banner."),
    Obstacle.NOT_READY: gettext_lazy("One of those companies can't fight now."),
    Obstacle.AT_THE_GATE: gettext_lazy("There is no way round a gate."),
    Obstacle.DECK_EMPTY: gettext_lazy("The act's last turn can't be skipped."),
    Obstacle.TURN_BEGUN: gettext_lazy("A turn can be skipped only before its first card."),
    Obstacle.JUST_SKIPPED: gettext_lazy("Two turns in a row can't be skipped."),
}


@transaction.atomic
def play(player: Player, token: str, step: int, move: Move) -> Run:
    """`step` is the number of moves that the player's page had seen."""
    check_switched_on()
    run = _locked(player, token)
    if run and step == len(run.steps) - 1 >= 0 and _is_same(run, move):
        return run
    if not run or run.finished_at or step != len(run.steps):
        raise RefusedError(
            _("The game had moved on, so nothing more was done. This is the current table.")
        )
    if run.deadline and run.deadline < timezone.now():
        _finish(run)
        return run
    if obstacle := run.history.march.obstacle(move):
        raise RefusedError(str(_WHY_NOT[obstacle]))
    run.add(run.history.play(move))
    run.played_at = timezone.now()
    if run.history.march.status is Status.PLAYING:
        run.save(update_fields=["steps", "played_at"])
    else:
        _finish(run)
    return run


@transaction.atomic
def give_up(player: Player, token: str) -> None:
    if (run := _locked(player, token)) and not run.finished_at:
        _finish(run)


@transaction.atomic
def call_time(runs: RunQuerySet, deadline: datetime) -> None:
    """Those of a round that are still under way end where they stand."""
    for run in runs.filter(finished_at=None).select_for_update().order_by("pk"):
        run.deadline = deadline
        _finish(run)


def award_feats(run: Run) -> None:
    """Only a road that no friend can have told them of earns any."""
    is_new = run.first_attempt and run.origin in (Run.Origin.OWN, Run.Origin.DAILY)
    if run.commander_id and run.finished_at and is_new:
        award(run.commander_id, of_run(run.history), run.finished_at, run.token)


def mark_seen(run: Run) -> None:
    Run.objects.filter(pk=run.pk).update(has_news=False)


def _locked(player: Player, token: str) -> Run | None:
    player.lock()
    return Run.objects.of(player).select_for_update().filter(token=token).first()


def _is_same(run: Run, move: Move) -> bool:
    """True of the last move sent again: by a double tap, or because its answer was lost."""
    last = run.history.steps[-1]
    return last.move == (move if last.outcome else Move(move.choice))


def _finish(run: Run) -> None:
    march, now = run.history.march, timezone.now()
    run.finished_at = min(now, run.deadline or now)
    run.won, run.score = march.status is Status.WON, march.score
    if run.commander_id:
        _pay(run, run.commander_id)
    run.save()
    award_feats(run)
    if run.first_attempt and run.challenger_id:
        Run.objects.filter(pk=run.challenger_id).update(has_news=True)


def _pay(run: Run, commander_id: int) -> None:
    game_settings = GameSettings.load()
    if not game_settings.card_pay.why_unpaid(
        won=run.won,
        fresh_deal=run.origin == Run.Origin.OWN,
        hinted=False,
        guest=False,
        paid_today=paid_wins_today(commander_id),
    ):
        run.gold = game_settings.card_pay.gold(points_for(run.level))
        commander = Commander.objects.get(pk=commander_id)
        change_gold(commander, game_settings, run.gold, LedgerEntry.Reason.MARCH, source=run.token)
