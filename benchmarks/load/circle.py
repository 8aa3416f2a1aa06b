"""A full circle that has played every day for a year, and is half way through today's round."""

from collections.abc import Sequence
from datetime import timedelta
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from armies.models import Commander
from circles.models import Attempt, Circle, Member
from circles.services import attempts, organising, seats
from rules.circles.days import monday_of
from rules.circles.programmes import Game, Pick
from rules.war.fronts import even_split


@transaction.atomic
def busy_circle(commanders: Sequence[Commander], rng: Random) -> Circle:
    circle = seats.open_circle(Player(commanders[0]), "A class", commanders[0].username, "UTC")
    members = [seats.join(circle, Player(each), each.username) for each in commanders]
    for number in range(1, 366):
        _add_past_round(circle, number, rng.sample(members, len(members)))
    circle.contests.exclude(day=monday_of(timezone.now(), circle.zone)).update(is_over=True)
    for week in circle.contests.filter(is_over=True):
        week.winners.add(rng.choice(members))
    organising.pick_next(members[0], Pick(Game.FRONTS), after=365)
    round = circle.rounds.all()[0]
    assert round.army
    for member in members[::2]:
        attempts.seal_plan(member, round, even_split(round.army.warriors))
    return circle


def _add_past_round(circle: Circle, number: int, best_first: Sequence[Member]) -> None:
    when = timezone.now() - timedelta(days=366 - number)
    week, _is_new = circle.contests.get_or_create(day=monday_of(when, circle.zone))
    times = {"opened_at": when, "closes_at": when, "is_scored": True}
    round = week.rounds.create(
        circle=circle, number=number, game=Game.CARDS, variant="battle", setup={}, **times
    )
    Attempt.objects.bulk_create(
        Attempt(
            round=round,
            member=member,
            score=-ahead,
            place=ahead + 1,
            points=len(best_first) - ahead,
            is_seen=True,
        )
        for ahead, member in enumerate(best_first)
    )
