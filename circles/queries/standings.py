"""Tables, winners and past rounds."""

from collections.abc import Iterable
from itertools import groupby, islice
from typing import Any, NamedTuple

from django.db.models import Count, Q, Sum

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
    return [Standing._make([place, *who, *totals[who]]) for place, who in standings(totals)]


def totals_of(contest: Contest) -> dict[int, Total]:
    return {row.member_id: Total(row.points, row.wins) for row in table_of(contest)}


def round_winners(contest: Contest) -> dict[tuple[int, str, str], list[str]]:
    """Their names, by the round's id, game and variant. Latest first."""
    firsts = Attempt.objects.filter(round__contest=contest, place=1).order_by("-round_id", "pk")
    return _names_by(firsts.values_list("round", "round__game", "round__variant", "member__name"))


def contest_winners(circle: Circle, most: int | None = None) -> dict[Any, list[str]]:
    """Their names, by the contest's id, day and length. Latest first."""
    winners = Contest.winners.through.objects.filter(contest__circle=circle)
    rows = winners.order_by("-contest_id", "pk").values_list(
        "contest", "contest__day", "contest__length", "member__name"
    )
    return _names_by(rows, most)


def _names_by(rows: Iterable[tuple[Any, ...]], most: int | None = None) -> dict[Any, list[str]]:
    groups = islice(groupby(rows, lambda row: row[:-1]), most)
    return {key: [row[-1] for row in group] for key, group in groups}
