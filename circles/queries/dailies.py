"""How the people in a player's circles did at the site's three dailies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypeVar

from django.db.models import Q, QuerySet

from battleofcards.models import CardGame
from circles.models import Member
from circles.queries.today import OwnSeat
from fronts.models import Entry
from heroes_lib.moments import today
from march.models import Run

#: A commander's id, or a guest's key.
Who = int | str


Id = TypeVar("Id", int, str)


class Result(NamedTuple):
    name: str
    score: int | None


@dataclass(frozen=True)
class Friends:
    """Each list of results is the best first, and costs no query for a player without friends."""

    nicknames: dict[Who, str]

    @classmethod
    def around(cls, seats: Sequence[OwnSeat]) -> Self:
        if not seats:
            return cls({})
        members = Member.objects.filter(circle__in=[seat.circle.pk for seat in seats]).reachable()
        rows = members.values_list("pk", "commander", "guest", "name")
        own = {seat.id for seat in seats}
        return cls({account or guest: name for pk, account, guest, name in rows if pk not in own})

    def at_cards(self) -> list[Result]:
        if not self.nicknames:
            return []
        games = CardGame.objects.filter(daily=today(), first_attempt=True, hinted=False)
        return self._among(games.scored().order_by("-score"), "player")

    def on_the_march(self) -> list[Result]:
        if not self.nicknames:
            return []
        runs = Run.objects.finished().filter(day=today(), first_attempt=True)
        return self._among(runs.best_first(), "commander")

    def in_the_tournament(self) -> list[Result]:
        """Nobody has a score until midnight."""
        if not self.nicknames:
            return []
        entries = Entry.objects.filter(
            tournament=today(), struck_for="", commander__in=self._ids(int)
        )
        return [
            Result(self.nicknames[pk], None) for pk in entries.values_list("commander", flat=True)
        ]

    def _among(self, rows: QuerySet[Any], commander: str) -> list[Result]:
        theirs = Q(**{f"{commander}__in": self._ids(int)}) | Q(guest__in=self._ids(str))
        scores = rows.filter(theirs, struck_for="").values_list(commander, "guest", "score")
        return [Result(self.nicknames[pk or key], score) for pk, key, score in scores]

    def _ids(self, kind: type[Id]) -> list[Id]:
        return [who for who in self.nicknames if isinstance(who, kind)]
