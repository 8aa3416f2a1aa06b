"""What a player's circles have for them. Every page's header asks, so the queries are flat."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils import timezone

from accounts.models import Player
from circles.models import Attempt, Circle, Member, Round


class OwnSeat(NamedTuple):
    id: int
    #: With only what `seats_of` reads.
    circle: Circle


class Pending(NamedTuple):
    seat: OwnSeat
    #: The id of a round of theirs that has closed, and whose end they haven't seen.
    to_see: int | None
    #: The game of an open round that they haven't begun.
    to_play: str | None
    #: Today's round is yet to be dealt.
    is_due: bool


class LastResult(NamedTuple):
    circle: Circle
    place: int | None
    entrants: int | None


def seats_of(player: Player) -> list[OwnSeat]:
    """In the circle that was last active first."""
    seats = Member.objects.of(player).present().order_by("-circle__active_at")
    columns = ("id", "name", "link", "duel", "next_daily_at")
    rows = seats.values_list("pk", *(f"circle__{column}" for column in columns))
    return [OwnSeat(pk, Circle(**dict(zip(columns, row, strict=True)))) for pk, *row in rows]


def pending_in(seats: Sequence[OwnSeat]) -> Iterator[Pending]:
    if not seats:
        return
    now, circle_ids = timezone.now(), [seat.circle.pk for seat in seats]
    rounds = Round.objects.filter(circle__in=circle_ids, is_scored=False, closes_at__gt=now)
    open_rounds = {row[0]: row[1:] for row in rounds.order_by().values_list("circle", "pk", "game")}
    # An attempt at an open round is among these, too.
    attempts = Attempt.objects.filter(member__in=[seat.id for seat in seats], is_seen=False)
    unseen = list(attempts.order_by().values_list("member", "round"))
    for seat in seats:
        open_id, game = open_rounds.get(seat.circle.pk, (None, None))
        due_at = seat.circle.next_daily_at
        begun = {round_id for member_id, round_id in unseen if member_id == seat.id}
        yield Pending(
            seat,
            to_see=max(begun - {open_id}, default=None),
            to_play=None if open_id in begun else game,
            is_due=bool(not open_id and due_at and due_at <= now),
        )


def waiting_for(player: Player) -> list[Pending]:
    pending = pending_in(seats_of(player))
    return [each for each in pending if each.to_see or each.to_play or each.is_due]


def last_result(seat: OwnSeat) -> LastResult:
    """Of the rounds whose end they have seen, so that it gives none away."""
    seen = Attempt.objects.filter(member=seat.id, is_seen=True).order_by("-pk")
    place, points = seen.values_list("place", "points").first() or (None, None)
    return LastResult(seat.circle, place, place and points and place + points - 1)
