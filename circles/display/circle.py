"""A circle's page, as one member may see it."""

from hashlib import sha256
from typing import NamedTuple

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from circles.display.games import fate, pick_name, shown_score
from circles.display.standings import ContestTable, Victory, past_winners
from circles.models import Attempt, Contest, Member, Round
from circles.models.circle import shown_name
from circles.queries.games import offered_picks
from circles.queries.progress import AttemptState, Progress
from rules.circles.programmes import Game, Pick

#: The table's own page has the rest.
_MOST_LISTED, _MOST_WINNERS = 5, 3


class ShownSeat(NamedTuple):
    name: str
    figure: int
    #: "waiting", "playing" or "done", and empty between rounds.
    state: str
    is_own: bool


class Peek(NamedTuple):
    name: str
    score: str
    fate: str


class CirclePage:
    """A poll needs only `stamp`, so the rest is worked out when a template asks."""

    def __init__(self, progress: Progress, member: Member) -> None:
        self.progress, self.member = progress, member
        self.circle, self.round = progress.circle, progress.open_round
        self.own = progress.states.get(member.pk)

    @property
    def stamp(self) -> str:
        """Changes with what the page shows, and gives away no score."""
        circle, latest = self.circle, self.progress.round
        settings = circle.name, circle.link, circle.next_pick, circle.next_daily_at
        round = latest and (latest.pk, latest.is_scored)
        seen = settings, self.seats, self.member.is_organiser, round
        return sha256(repr(seen).encode()).hexdigest()[:16]

    @cached_property
    def seats(self) -> list[ShownSeat]:
        return [
            ShownSeat(
                shown_name(seat.name),
                seat.figure,
                _state(self.progress.states.get(seat.id)) if self.round else "",
                seat.id == self.member.pk,
            )
            for seat in self.progress.seats
        ]

    @property
    def is_gathering(self) -> bool:
        """Until the first round, the organiser holds out the QR code."""
        return self.member.is_organiser and not self.progress.round

    @property
    def finished(self) -> int:
        return sum(seat.state == "done" for seat in self.seats)

    @cached_property
    def rival(self) -> Member | None:
        if not self.circle.duel:
            return None
        return self.circle.members.exclude(pk=self.member.pk).select_related("commander").first()

    @property
    def name(self) -> str:
        return duel_name(self.rival.name) if self.rival else str(self.circle)

    @property
    def organiser(self) -> str:
        return next((shown_name(s.name) for s in self.progress.seats if s.is_organiser), "")

    @cached_property
    def unseen(self) -> str:
        """The address of the latest round of theirs whose end they haven't been shown."""
        unseen = Attempt.objects.filter(member=self.member, is_seen=False, points__isnull=False)
        round_id = unseen.values_list("round", flat=True).last()
        return reverse("circles:round", args=[round_id]) if round_id else ""

    @property
    def game_name(self) -> str:
        return pick_name(self.round.pick) if self.round else ""

    @property
    def own_result(self) -> Peek | None:
        if self.own and self.own.is_over and self.round and self.round.game != Game.FRONTS:
            return _peek(self.round, self.own)
        return None

    @property
    def results_so_far(self) -> list[Peek]:
        """Nothing until their own is in."""
        if not (self.round and self.own_result):
            return []
        over = [state for state in self.progress.states.values() if state.is_over]
        over.sort(key=lambda state: (bool(state.result), state.result or ()), reverse=True)
        return [_peek(self.round, state) for state in over] if len(over) > 1 else []

    @cached_property
    def evening(self) -> Contest | None:
        """One that is running, or waits for the open round to close."""
        return self.circle.contests.filter(is_over=False, length__gt=0).first()

    @property
    def picks(self) -> list[tuple[str, str]]:
        return [(str(pick), pick_name(pick)) for pick in offered_picks()]

    @property
    def next_name(self) -> str:
        return pick_name(Pick.parse(self.circle.next_pick)) if self.circle.next_pick else ""

    @cached_property
    def table(self) -> ContestTable | None:
        latest = self.progress.round
        return ContestTable(latest.contest, self.member, most=_MOST_LISTED) if latest else None

    @cached_property
    def past_winners(self) -> list[Victory]:
        return past_winners(self.circle, _MOST_WINNERS)


def duel_name(rival: str) -> str:
    return _("You and %(name)s") % {"name": shown_name(rival)}


def _state(state: AttemptState | None) -> str:
    if state is None:
        return "waiting"
    return "done" if state.is_over else "playing"


def _peek(round: Round, state: AttemptState) -> Peek:
    won, score = state.result or (False, None)
    return Peek(
        shown_name(state.name), shown_score(round.game, score), fate(round.game, won, score)
    )
