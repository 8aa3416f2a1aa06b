"""A challenge from a profile: a round in a circle of two, which they keep for the next."""

from django.db import transaction
from django.utils.translation import gettext as _

from armies.models import Commander
from circles.models import Circle, Member, Round
from circles.services.locks import lock_circle
from circles.services.organising import refuse_if_off, refuse_too_many_rounds
from circles.services.rounds import open_round
from heroes_lib.refusals import RefusedError
from rules.circles.programmes import Pace, Pick

#: That one commander can have waiting at a time.
MAX_CHALLENGES = 20


def duel_key(one: Commander, other: Commander) -> str:
    return " ".join(map(str, sorted([one.pk, other.pk])))


@transaction.atomic
def challenge(challenger: Commander, rival: Commander, pick: Pick) -> Round:
    """If the two have a round open already, that is the one returned."""
    refuse_if_off(pick)
    if len(Commander.objects.lock(challenger.pk, rival.pk)) < 2:
        raise Commander.DoesNotExist
    circle = _duel_of(challenger, rival)
    circle.members.filter(commander=challenger).update(has_left=False)
    if circle.members.filter(has_left=True).exists():
        message = _("%(name)s takes no challenges from you, until they send one themselves.")
        raise RefusedError(message % {"name": rival.name})
    if round := circle.rounds.filter(is_scored=False).first():
        return round
    refuse_too_many_rounds(circle)
    played = Round.objects.filter(is_scored=False, attempts__member__commander=challenger)
    if played.exclude(circle__duel=None).count() >= MAX_CHALLENGES:
        message = _("You have %(most)s challenges waiting for an answer.")
        raise RefusedError(message % {"most": MAX_CHALLENGES})
    return open_round(circle, pick, Pace.CHALLENGE)


def _duel_of(*commanders: Commander) -> Circle:
    circle, is_new = Circle.objects.get_or_create(duel=duel_key(*commanders))
    if is_new:
        for figure, commander in enumerate(commanders):
            member = Member(circle=circle, commander=commander, figure=figure)
            member.set_name(commander.username)
            member.save()
    return lock_circle(circle.pk)
