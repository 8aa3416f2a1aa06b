"""The table of an evening or a week."""

from itertools import islice
from typing import NamedTuple

from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from circles.display.games import pick_name
from circles.models import Circle, Contest, Member, Round
from circles.models.circle import shown_name
from circles.queries.standings import Standing, contest_winners, round_winners, table_of
from rules.circles.programmes import Game, Pick


class Row(NamedTuple):
    place: int
    name: str
    figure: int
    points: int
    is_own: bool
    #: In the round that is being revealed.
    gained: int

    @property
    def before(self) -> int:
        return self.points - self.gained


class Victory(NamedTuple):
    """In a round, an evening or a week."""

    #: For the filter `circle_art`.
    picture: str
    winners: str
    name: str
    url: str


def past_winners(circle: Circle, most: int | None = None) -> list[Victory]:
    victories = []
    for (pk, day, length), names in contest_winners(circle, most).items():
        contest = Contest(pk=pk, day=day, length=length)
        name, address = contest_name(contest), contest.get_absolute_url()
        victories.append(Victory("crown", _listed(names), name, address))
    return victories


def _listed(names: list[str]) -> str:
    return ", ".join(map(shown_name, names))


def contest_name(contest: Contest) -> str:
    text = _("Evening of %(day)s") if contest.is_evening else _("Week of %(day)s")
    return text % {"day": format_date(contest.day, "j E")}


class ContestTable:
    def __init__(
        self, contest: Contest, member: Member, after: Round | None = None, most: int | None = None
    ) -> None:
        """With `most`, only so many rows and rounds, and the member's own row."""
        self.contest, self._member, self._after, self._most = contest, member, after, most
        self.name = contest_name(contest)

    @cached_property
    def standings(self) -> list[Standing]:
        return table_of(self.contest, self._after)

    @cached_property
    def rows(self) -> list[Row]:
        gains = dict(self._after.attempts.values_list("member", "points")) if self._after else {}
        return [
            Row(
                each.place,
                shown_name(each.name),
                each.figure,
                each.points,
                each.member_id == self._member.pk,
                gains.get(each.member_id) or 0,
            )
            for number, each in enumerate(self.standings)
            if not self._most or number < self._most or each.member_id == self._member.pk
        ]

    @cached_property
    def rounds(self) -> list[Victory]:
        """Those that somebody finished, latest first."""
        return [
            Victory(
                game,
                _listed(names),
                pick_name(Pick(Game(game), variant)),
                reverse("circles:round", args=[pk]),
            )
            for (pk, game, variant), names in islice(
                round_winners(self.contest).items(), self._most
            )
        ]
