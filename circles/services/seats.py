"""Opening a circle, joining it and leaving it."""

from itertools import count

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from armies.models import HiddenName
from circles.models import Circle, Member
from circles.services.locks import lock_circle, lock_seat
from circles.services.rounds import end_games
from heroes_lib.lookalikes import look_alike, skeleton
from heroes_lib.refusals import RefusedError
from heroes_lib.text import fold
from rules.circles.programmes import MAX_MEMBERS

#: That one player can be in, duels aside.
MAX_CIRCLES = 20


@transaction.atomic
def open_circle(player: Player, name: str, nickname: str, time_zone: str) -> Circle:
    """The same form sent again, as by a double tap, gives the same circle."""
    player.lock()
    organised = Member.objects.of(player).filter(is_organiser=True, circle__rounds=None)
    if same := organised.filter(circle__name=name).first():
        return same.circle
    circle = Circle(time_zone=time_zone)
    circle.set_name(name)
    circle.save()
    join(circle, player, nickname)
    circle.members.update(is_organiser=True)
    return circle


@transaction.atomic
def join(linked: Circle, player: Player, nickname: str) -> Member:
    player.lock()
    circle = lock_circle(linked.pk)
    member = circle.members.of(player).first() or Member(circle=circle, **player.fields())
    if member.pk and not member.has_left:
        return member
    if circle.duel or circle.link != linked.link or member.removed_under == circle.link:
        raise RefusedError(_("This link no longer lets you in. Ask the organiser for a new one."))
    figures = list(circle.members.present().values_list("figure", flat=True))
    if len(figures) >= MAX_MEMBERS:
        raise RefusedError(_("This circle is full: it has %(most)s members.") % _most(MAX_MEMBERS))
    if Member.objects.of(player).present().filter(circle__duel=None).count() >= MAX_CIRCLES:
        raise RefusedError(_("You are in %(most)s circles. Leave one first.") % _most(MAX_CIRCLES))
    if not member.is_name_fixed:
        _name(member, nickname)
    if not member.pk:
        member.figure = next(figure for figure in count() if figure not in figures)
    member.has_left = False
    member.save()
    Circle.objects.filter(pk=circle.pk).update(active_at=timezone.now())
    return member


@transaction.atomic
def change_nickname(member: Member, nickname: str) -> None:
    member = lock_seat(member)
    if member.is_name_fixed:
        raise RefusedError(_("A moderator chose this name, so it can't be changed."))
    _name(member, nickname)
    member.save()


@transaction.atomic
def leave(member: Member) -> None:
    member = lock_seat(member)
    member.has_left, member.is_organiser = True, False
    member.save()
    find_organiser(member.circle)


def find_organiser(circle: Circle) -> None:
    """Hands a locked circle that lacks one to its oldest member, or deletes it if none is left."""
    members = circle.members.reachable()
    if circle.duel or members.filter(is_organiser=True).exists():
        return
    if heir := members.first() or circle.members.present().first():
        circle.members.update(is_organiser=False)
        circle.members.filter(pk=heir.pk).update(is_organiser=True)
    else:
        delete_circle(circle)


def delete_circle(circle: Circle) -> None:
    for round in circle.rounds.filter(is_scored=False):
        end_games(round)
    circle.delete()


@transaction.atomic
def move_seat(seat: Member, player: Player) -> None:
    """Gives a guest's seat to the player. If they have one already, the two become one."""
    player.lock()
    members = lock_circle(seat.circle_id).members
    if not (moving := members.filter(pk=seat.pk, commander=None).first()):
        return
    if own := members.of(player).exclude(pk=seat.pk).first():
        _merge(moving, own)
    else:
        members.filter(pk=seat.pk).update(**{"guest_id": None} | player.fields())


def _merge(seat: Member, own: Member) -> None:
    """Where both played a round, the seat that is given up keeps its attempt, for all to see."""
    seat.attempts.exclude(round__in=own.attempts.values("round")).update(member=own)
    own.victories.add(*seat.victories.all())
    seat.victories.clear()
    if own.has_left and not seat.has_left:
        own.has_left, own.is_name_fixed = False, seat.is_name_fixed
        own.set_name(seat.name)
    own.is_organiser |= seat.is_organiser
    seat.guest, seat.has_left, seat.is_organiser = None, True, False
    seat.save()
    own.save()


def _name(member: Member, nickname: str) -> None:
    others = member.circle.members.present().exclude(Q(pk=member.pk))
    if any(look_alike(nickname, name) for name in others.values_list("name", flat=True)):
        message = _(
            "Someone here has that name. If it is you, open the link to your seat: "
            "it is under “Settings” on the device that you joined from."
        )
        raise RefusedError(message, field="nickname")
    if HiddenName.objects.filter(Q(key=fold(nickname)) | Q(skeleton=skeleton(nickname))).exists():
        raise RefusedError(_("This name is taken."), field="nickname")
    member.set_name(nickname)


def _most(limit: int) -> dict[str, int]:
    return {"most": limit}
