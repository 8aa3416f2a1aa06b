"""A circle is seen only by those who have its link, and what is played in it only by members."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.contrib import messages
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.views.access import UnclaimedError, guest_of, player_of
from circles.models import Circle, Member, Round
from circles.queries.progress import Progress
from circles.services.rounds import settle_circle
from heroes_lib.database import if_writable
from heroes_lib.refusals import RefusedError


def own_seat(request: HttpRequest, **where: object) -> Member:
    seats = Member.objects.of(player_of(request)).present().select_related("circle")
    return get_object_or_404(seats, **where)


def own_round(request: HttpRequest, round_id: int) -> tuple[Member, Round]:
    round = get_object_or_404(Round.objects.select_related("contest", "army"), pk=round_id)
    try:
        return own_seat(request, circle=round.circle_id), round
    except Http404:
        guest = guest_of(request)
        if guest and round.circle.members.present().filter(guest=guest).exists():
            raise UnclaimedError from None
        raise


def up_to_date(circle: Circle) -> Progress:
    """Does what is due first. While nothing can be written, shows the circle as it was."""
    if not (progress := Progress(circle)).is_behind:
        return progress
    with if_writable(), suppress(RefusedError):
        settle_circle(circle.pk)
    if not (fresh := Circle.objects.filter(pk=circle.pk).first()):
        raise Http404
    return Progress(fresh)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, refusal.message)
