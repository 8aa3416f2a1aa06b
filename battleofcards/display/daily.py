"""The daily deal's page: its calendar, and the spread of its scores."""

from calendar import Calendar, monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from battleofcards.models import CardGame, CardGameQuerySet
from heroes_lib.charts import percent
from heroes_lib.numbers import format_number

#: The least score of each band, best first. A win scores 1 or more; the last band has no floor.
_FLOORS = (21, 16, 11, 6, 1, -49, -99, None)


class Day(NamedTuple):
    date: date
    is_open: bool
    #: "won" if any of the player's games won it, "dead" if they only lost, or nothing.
    result: str


@dataclass(frozen=True)
class Month:
    day: date
    first_open: date
    last_open: date
    own_games: CardGameQuerySet

    @property
    def weekdays(self) -> list[str]:
        return [str(WEEKDAYS_ABBR[number]) for number in self._calendar.iterweekdays()]

    @property
    def weeks(self) -> list[list[Day | None]]:
        played = self.own_games.over().filter(daily__day__range=self._ends)
        results = set(played.values_list("daily", "status"))
        tried = {day for day, _status in results}

        def shown(day: date) -> Day:
            result = "won" if (day, CardGame.Status.WON) in results else "dead" * (day in tried)
            return Day(day, self.first_open <= day <= self.last_open, result)

        return [
            [shown(self.day.replace(day=number)) if number else None for number in week]
            for week in self._calendar.monthdayscalendar(self.day.year, self.day.month)
        ]

    @property
    def earlier(self) -> date | None:
        first, _last = self._ends
        return first - timedelta(days=1) if first > self.first_open else None

    @property
    def later(self) -> date | None:
        _first, last = self._ends
        return last + timedelta(days=1) if last < self.last_open else None

    @property
    def _ends(self) -> tuple[date, date]:
        _weekday, length = monthrange(self.day.year, self.day.month)
        return self.day.replace(day=1), self.day.replace(day=length)

    @property
    def _calendar(self) -> Calendar:
        # Django counts weekdays from Sunday, and Python from Monday.
        return Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)


class Band(NamedTuple):
    label: str
    players: int
    width: str
    is_own: bool


def spread(players_by_score: dict[int, int], own_score: int | None) -> list[Band]:
    def floor_of(score: int) -> int | None:
        return next(floor for floor in _FLOORS if floor is None or score >= floor)

    players = dict.fromkeys(_FLOORS, 0)
    for score, count in players_by_score.items():
        players[floor_of(score)] += count
    return [
        Band(
            _label(floor, above),
            players[floor],
            percent(players[floor], max(players.values())),
            is_own=own_score is not None and floor_of(own_score) == floor,
        )
        for floor, above in zip(_FLOORS, (None, *_FLOORS), strict=False)
    ]


def _label(floor: int | None, above: int | None) -> str:
    if above is None:
        return _("%(score)s or more") % {"score": floor}
    if floor is None:
        return _("%(score)s or less") % {"score": format_number(above - 1)}
    return f"{format_number(floor)} … {format_number(above - 1)}"
