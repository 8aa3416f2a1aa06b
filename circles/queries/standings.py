"""Tables, winners and past rounds."""

from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum

from circles.models import Attempt, Circle, Contest, Round
from rules.circles.places import Total, standings


class Standing(NamedTuple):
    place: int
    member_id: int
    name: str
    figure: int
    points: int
    wins: int


def table_of(contest: Contest, after: Round | None = None) -> list[Standing]:
    scored = Attempt.objects.filter(round__contest=contest, points__isnull=False)
    if after:
        scored = scored.filter(round__number__lte=after.number)
    rows = (
        scored.values_list("member", "member__name", "member__figure")
        .annotate(sum=Sum("points"), wins=Count("pk", filter=Q(place=1)))
        .order_by("member")
    )
    totals = {row[:3]: Total(*row[3:]) for row in rows}
    return [Standing(place, *who, *totals[who]) for place, who in standings(totals)]


def totals_of(contest: Contest) -> dict[int, Total]:
    return {row.member_id: Total(row.points, row.wins) for row in table_of(contest)}


def round_winners(contest: Contest) -> dict[int, list[str]]:
    """Their names, by round."""
    names: dict[int, list[str]] = {}
    firsts = Attempt.objects.filter(round__contest=contest, place=1)
    for round_id, name in firsts.values_list("round", "member__name"):
        names.setdefault(round_id, []).append(name)
    return names


def won_contests(circle: Circle) -> QuerySet[Contest]:
    """Latest first."""
    return circle.contests.filter(winners__isnull=False).distinct().prefetch_related("winners")
