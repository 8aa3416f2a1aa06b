from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.belongings import Belongings
from accounts.models import Guest, Player
from armies.models import Commander
from circles.models import Attempt, Circle, Member, Round
from circles.services.rounds import settle_circle
from circles.services.seats import delete_circle, find_organiser, move_seat
from heroes_lib.refusals import RefusedError
from heroes_lib.streaming import in_batches
from heroes_lib.workers import WorkersBusyError

#: How long a circle with no account in it is kept after the last joined or played.
KEPT_FOR = timedelta(days=90)


class Seats(Belongings):
    def describe(self, guest: Guest) -> list[str]:
        count = Member.objects.filter(guest=guest).present().count()
        text = ngettext("a seat in %(count)s circle", "seats in %(count)s circles", count)
        return [text % {"count": count}] if count else []

    def claim(self, guest: Guest, commander: Commander) -> None:
        for circle in _locked(Q(members__guest=guest)):
            for seat in circle.members.filter(guest=guest):
                move_seat(seat, Player(commander))

    def export(self, commander: Commander) -> dict[str, Any]:
        seats = Member.objects.filter(commander=commander).select_related("circle")
        attempts = Attempt.objects.filter(member__commander=commander).select_related("round")
        return {
            "circles": {
                "seats": (
                    {"id": seat.circle_id, "name": seat.circle.name, "nickname": seat.name}
                    | {"is_organiser": seat.is_organiser, "has_left": seat.has_left}
                    for seat in in_batches(seats)
                ),
                "rounds": (
                    {"circle": attempt.round.circle_id}
                    | {name: getattr(attempt.round, name) for name in _OF_A_ROUND}
                    | {name: getattr(attempt, name) for name in _OF_AN_ATTEMPT}
                    for attempt in in_batches(attempts.defer("round__setup"))
                ),
            }
        }

    def forget(self, commander: Commander) -> None:
        for circle in _locked(Q(members__commander=commander)):
            if circle.duel:
                delete_circle(circle)
            else:
                circle.members.filter(commander=commander).update(
                    commander=None, name="", name_key="", has_left=True, is_organiser=False
                )
                find_organiser(circle)

    def clear(self) -> None:
        now, members = timezone.now(), Member.objects.filter(circle=OuterRef("pk"))
        overdue = Round.objects.filter(is_scored=False, closes_at__lte=now).exclude(attempts=None)
        for circle_id in overdue.values_list("circle", flat=True):
            with suppress(RefusedError, WorkersBusyError):
                settle_circle(circle_id)
        has_account = Exists(members.present().exclude(commander=None))
        abandoned = ~Q(has_account) & Q(duel=None, active_at__lt=now - KEPT_FOR)
        has_organiser = Exists(members.reachable().filter(is_organiser=True))
        orphaned = ~Q(has_organiser) & Q(Exists(members.reachable()), duel=None)
        for which, settle in ((abandoned, delete_circle), (orphaned, find_organiser)):
            for pk in Circle.objects.filter(which).values_list("pk", flat=True):
                with transaction.atomic():
                    for circle in _locked(which & Q(pk=pk)):
                        settle(circle)


_OF_A_ROUND = ("number", "game", "variant", "opened_at")
_OF_AN_ATTEMPT = ("plan", "score", "place", "points")


def _locked(which: Q) -> list[Circle]:
    """In id order, so that two friends who sign in at once don't deadlock."""
    circles = Circle.objects.select_for_update(no_key=True, of=["self"])
    return list(circles.filter(which).order_by("pk"))
