"""What only a circle's organiser does."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from circles.models import Circle, Member
from circles.queries.games import offered_picks
from circles.services.locks import lock_as_organiser
from circles.services.rounds import move_on, open_round
from circles.services.seats import delete_circle
from heroes_lib.refusals import RefusedError
from heroes_lib.tokens import new_token
from rules.circles.days import day_at
from rules.circles.programmes import EVENING_ROUNDS, Pace, Pick

MAX_ROUNDS_A_DAY = 30


@transaction.atomic
def change_circle(organiser: Member, name: str, time_zone: str) -> None:
    circle = lock_as_organiser(organiser)
    if circle.is_name_fixed and name != circle.name:
        raise RefusedError(_("A moderator chose this name, so it can't be changed."), field="name")
    circle.set_name(name)
    circle.time_zone = time_zone
    circle.save()


@transaction.atomic
def replace_link(organiser: Member) -> Circle:
    circle = lock_as_organiser(organiser)
    circle.link = new_token()
    circle.save()
    return circle


@transaction.atomic
def remove(organiser: Member, member_id: int) -> None:
    circle = lock_as_organiser(organiser)
    member = _other_member(circle, member_id)
    member.has_left, member.removed_under, member.is_name_fixed = True, circle.link, False
    member.set_name("")
    member.save()


@transaction.atomic
def hand_over(organiser: Member, member_id: int) -> None:
    circle = lock_as_organiser(organiser)
    heir = _other_member(circle, member_id)
    circle.members.update(is_organiser=False)
    circle.members.filter(pk=heir.pk).update(is_organiser=True)


@transaction.atomic
def delete(organiser: Member) -> None:
    delete_circle(lock_as_organiser(organiser))


@transaction.atomic
def start_evening(organiser: Member) -> None:
    """If a round is open, the evening begins when that closes."""
    circle = lock_as_organiser(organiser)
    if not circle.contests.filter(is_over=False).exclude(length=None).exists():
        refuse_too_many_rounds(circle, EVENING_ROUNDS)
        circle.contests.create(day=day_at(timezone.now(), circle.zone), length=EVENING_ROUNDS)
        move_on(circle)


@transaction.atomic
def start_daily(organiser: Member) -> None:
    circle = lock_as_organiser(organiser)
    if not circle.next_daily_at:
        refuse_too_many_rounds(circle)
        circle.next_daily_at = timezone.now()
        circle.save()
        move_on(circle)


@transaction.atomic
def stop_daily(organiser: Member) -> None:
    circle = lock_as_organiser(organiser)
    circle.next_daily_at = None
    circle.save()
    move_on(circle)


@transaction.atomic
def stop_evening(organiser: Member) -> None:
    """The round that is open becomes its last."""
    circle = lock_as_organiser(organiser)
    circle.contests.filter(is_over=False).exclude(length=None).update(length=0)
    move_on(circle)


@transaction.atomic
def pick_next(organiser: Member, pick: Pick, after: int) -> None:
    """It opens now, or follows the round that is open. `after` is the last round that they saw."""
    circle = lock_as_organiser(organiser)
    if circle.rounds.filter(number__gt=after).exists():
        raise RefusedError(_("A round has just begun, so no other was picked."))
    refuse_if_off(pick)
    refuse_too_many_rounds(circle)
    circle.next_pick = str(pick)
    circle.save()
    move_on(circle)
    if not circle.rounds.filter(is_scored=False).exists():
        open_round(circle, pick, Pace.DAILY)


@transaction.atomic
def close_round(organiser: Member, round_id: int) -> None:
    now = timezone.now()
    lock_as_organiser(organiser).rounds.filter(pk=round_id, closes_at__gt=now).update(closes_at=now)


def refuse_if_off(pick: Pick) -> None:
    if pick not in offered_picks():
        raise RefusedError(_("That game is switched off on this site."))


def refuse_too_many_rounds(circle: Circle, wanted: int = 1) -> None:
    lately = circle.rounds.filter(opened_at__gt=timezone.now() - timedelta(days=1))
    if lately.count() + wanted > MAX_ROUNDS_A_DAY:
        message = _("A circle can play %(most)s rounds in a day. Come back tomorrow.")
        raise RefusedError(message % {"most": MAX_ROUNDS_A_DAY})


def _other_member(circle: Circle, member_id: int) -> Member:
    if member := circle.members.present().filter(pk=member_id, is_organiser=False).first():
        return member
    raise RefusedError(_("They are no longer in this circle."))
