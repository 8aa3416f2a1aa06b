"""The score between two commanders."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q

from armies.models import Commander
from battleofcards.models import Answer
from circles.models import Attempt
from fronts.models import War
from rules.circles.programmes import Game
from rules.war import Side


def score_between(one: Commander, other: Commander) -> dict[Game, tuple[int, int]]:
    """How often each has beaten the other: in rounds, card challenges and wars between friends."""
    wins = Counter([*_rounds(one, other), *_challenges(one, other), *_wars(one, other)])
    return {game: (wins[game, one.pk], wins[game, other.pk]) for game in Game}


def _rounds(one: Commander, other: Commander) -> Iterator[tuple[str, int]]:
    scored = Attempt.objects.exclude(points=None).order_by()
    theirs = dict(scored.filter(member__commander=other).values_list("round", "points"))
    # A round whose end the first hasn't seen would be given away.
    ours = scored.filter(member__commander=one, is_seen=True)
    for round_id, game, points in ours.values_list("round", "round__game", "points"):
        if lead := _lead(points, theirs.get(round_id)):
            yield game, one.pk if lead > 0 else other.pk


def _challenges(one: Commander, other: Commander) -> Iterator[tuple[str, int]]:
    answers = Answer.objects.filter(
        Q(game__player=one, challenge__player=other) | Q(game__player=other, challenge__player=one)
    ).values_list("game__player", "game__score", "challenge__player", "challenge__score")
    for answerer, score, author, to_beat in answers:
        if lead := _lead(score, to_beat):
            yield Game.CARDS, answerer if lead > 0 else author


def _wars(one: Commander, other: Commander) -> Iterator[tuple[str, int]]:
    wars = War.objects.filter(Q(first=one, second=other) | Q(first=other, second=one))
    for first, second, winner in wars.filter(winner__in=Side).values_list(
        "first", "second", "winner"
    ):
        yield Game.FRONTS, first if winner == Side.ATTACKER else second


def _lead(ours: int | None, theirs: int | None) -> int:
    """Nobody leads until both have a result."""
    return 0 if ours is None or theirs is None else ours - theirs
