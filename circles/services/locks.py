"""Every change to a circle is made with its row locked, and after the player's own locks."""

from django.utils.translation import gettext as _

from circles.models import Circle, Member
from heroes_lib.refusals import RefusedError


def lock_circle(circle_id: int) -> Circle:
    """The circle as it is now, locked until the transaction ends."""
    if circle := Circle.objects.select_for_update(no_key=True).filter(pk=circle_id).first():
        return circle
    raise RefusedError(_("This circle has been deleted."))


def lock_seat(member: Member) -> Member:
    """The member as they are now, with their circle locked."""
    if fresh := lock_circle(member.circle_id).members.present().filter(pk=member.pk).first():
        return fresh
    raise RefusedError(_("You are no longer in this circle."))


def lock_as_organiser(member: Member) -> Circle:
    if not (member := lock_seat(member)).is_organiser:
        raise RefusedError(_("Only the organiser can do that."))
    return member.circle
