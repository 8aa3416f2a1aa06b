"""The score between two commanders."""

from collections import Counter

from django.db.models import F, Q

from armies.models import Commander
from battleofcards.models import Answer
from circles.models import Attempt
from fronts.models import War
from rules.circles.programmes import Game
from rules.war import Side


def score_between(one: Commander, other: Commander) -> dict[Game, tuple[int, int]]:
    """How often each has beaten the other: in rounds, card challenges and wars between friends."""
    ours, theirs = _victories(one, other), _victories(other, one)
    return {game: (ours[game], theirs[game]) for game in Game}


def _victories(winner: Commander, loser: Commander) -> Counter[str]:
    rounds = Attempt.objects.filter(
        member__commander=winner,
        round__attempts__member__commander=loser,
        round__attempts__points__lt=F("points"),
    )
    victories = Counter(rounds.values_list("round__game", flat=True))
    victories[Game.CARDS] += Answer.objects.filter(
        Q(game__player=winner, challenge__player=loser, game__score__gt=F("challenge__score"))
        | Q(game__player=loser, challenge__player=winner, game__score__lt=F("challenge__score"))
    ).count()
    victories[Game.FRONTS] += War.objects.filter(
        Q(first=winner, second=loser, winner=Side.ATTACKER)
        | Q(first=loser, second=winner, winner=Side.DEFENDER)
    ).count()
    return victories
