"""Opening and scoring rounds. There is no timer: a visit does whatever is due.

A round is first closed, so that no attempt can join it. Its results are then worked out with no
lock held, and stored by the first to finish, together with the next round. After a crash between
any two of these steps, the next visit takes them up again.
"""

from random import SystemRandom
from typing import Any

from django.db import transaction
from django.utils import timezone

from armies.models import UnitType
from battleofcards.models import CardGame
from battleofcards.services.deals import random_deal
from battleofcards.services.rounds import unseal
from circles.models import Attempt, Circle, Contest, Round
from circles.queries.games import offered_picks, results_of
from circles.queries.progress import Progress
from circles.queries.standings import totals_of
from circles.services.locks import lock_circle
from fronts.models.wars import WarArmy
from fronts.services.lords import store_army
from march.models import Run
from march.services.playing import call_time
from march.services.starting import new_setup
from rules.cards import RULE_SETS
from rules.circles.days import day_at, monday_of, next_midnight
from rules.circles.places import placings, winners
from rules.circles.programmes import Game, Pace, Pick, daily_pick, deadline, evening_pick
from rules.war.war_armies import next_army_number

#: Beyond these a circle's oldest evenings and weeks are deleted.
KEPT_ROUNDS = 1000


def settle_circle(circle_id: int) -> None:
    with transaction.atomic():
        circle = lock_circle(circle_id)
        if not (round := circle.rounds.filter(is_scored=False).first()):
            move_on(circle)
            return
        ran_out = not round.is_open
        if not ran_out and not _close_if_all_played(circle):
            return
    round.refresh_from_db(fields=["closes_at"])
    _score(round)


@transaction.atomic
def close_if_all_played(circle_id: int) -> None:
    _close_if_all_played(lock_circle(circle_id))


def _close_if_all_played(circle: Circle) -> bool:
    progress = Progress(circle)
    if not (progress.open_round and progress.all_have_played):
        return False
    Round.objects.filter(pk=progress.open_round.pk).update(closes_at=timezone.now())
    return True


def _score(round: Round) -> None:
    end_games(round)
    results = results_of(round)
    with transaction.atomic():
        circle = lock_circle(round.circle_id)
        if not circle.rounds.filter(pk=round.pk, is_scored=False).update(is_scored=True):
            return
        attempts = list(round.attempts.only("pk"))
        placed = placings({attempt.pk: results.get(attempt.pk) for attempt in attempts})
        for attempt in attempts:
            attempt.won, attempt.score = results.get(attempt.pk) or (False, None)
            attempt.place, attempt.points = placed[attempt.pk]
        Attempt.objects.bulk_update(attempts, ["won", "score", "place", "points"])
        if not attempts and round.closes_at == deadline(Pace.EVENING, round.opened_at, circle.zone):
            # Everyone has gone home.
            Contest.objects.filter(pk=round.contest_id).exclude(length=None).update(length=0)
        move_on(circle)


def end_games(round: Round) -> None:
    unseal(CardGame.objects.filter(pk__in=round.attempts.values("card_game")))
    runs = Run.objects.filter(pk__in=round.attempts.values("run"))
    call_time(runs, min(round.closes_at, timezone.now()))


def move_on(circle: Circle) -> None:
    """Unless the locked circle has a round unscored, ends what is over and opens what is due."""
    if circle.rounds.filter(is_scored=False).exists():
        return
    now, evening = timezone.now(), None
    for contest in circle.contests.filter(is_over=False):
        if contest.has_run_out(now):
            _end(contest)
        elif contest.is_evening:
            evening = contest
    if not (offered := offered_picks()):
        return
    picked = next((pick for pick in offered if str(pick) == circle.next_pick), None)
    if evening:
        pick = picked or evening_pick(evening.rounds.count(), offered)
        open_round(circle, pick, Pace.EVENING, evening)
    elif circle.next_daily_at and circle.next_daily_at <= now:
        circle.next_daily_at = next_midnight(now, circle.zone)
        open_round(circle, picked or daily_pick(day_at(now, circle.zone), offered), Pace.DAILY)
    elif picked and not circle.next_daily_at:
        open_round(circle, picked, Pace.BY_HAND)


def open_round(circle: Circle, pick: Pick, pace: Pace, evening: Contest | None = None) -> Round:
    now, last = timezone.now(), circle.rounds.first()
    contest = evening or circle.contests.filter(is_over=False, length=None).first()
    round = circle.rounds.create(
        contest=contest or circle.contests.create(day=monday_of(now, circle.zone)),
        number=last.number + 1 if last else 1,
        game=pick.game,
        variant=pick.variant,
        opened_at=now,
        closes_at=deadline(pace, now, circle.zone),
        **_set_up(pick),
    )
    circle.next_pick = ""
    circle.save()
    circle.contests.filter(rounds__number=round.number - KEPT_ROUNDS).delete()
    return round


def _set_up(pick: Pick) -> dict[str, Any]:
    if pick.game is Game.CARDS:
        return {"setup": {"deck": random_deal(RULE_SETS[pick.variant]).deck}}
    if pick.game is Game.MARCH:
        return {"setup": new_setup(int(pick.variant))}
    number = next_army_number(None, SystemRandom())
    army = store_army(WarArmy.numbered(number, UnitType.objects.by_key()))
    return {"setup": {"seed": SystemRandom().getrandbits(53)}, "army": army}


def _end(contest: Contest) -> None:
    contest.is_over = True
    contest.save()
    if not contest.circle.duel:
        contest.winners.set(winners(totals_of(contest)))
