"""What moderators do to circles."""

from django.db import transaction

from accounts.services.moderation import without_name
from armies.models import Commander
from circles.models import Circle, Member
from circles.services.locks import lock_circle
from circles.services.rounds import end_games
from circles.services.seats import find_organiser


@transaction.atomic
def rename(named: Circle | Member, name: str) -> None:
    lock_circle(named.circle_id if isinstance(named, Member) else named.pk)
    named.set_name(name)
    named.is_name_fixed = True
    named.save(update_fields=["name", "name_key", "is_name_fixed"])


def hide_name(commander: Commander, old_name: str) -> None:
    """Their nickname, or their circle's name, that holds the hidden name gives way to the new."""
    for member in Member.objects.filter(commander=commander).order_by("circle"):
        for named in (member, member.circle) if member.is_organiser else (member,):
            if without_name(named.name, old_name, commander.username) != named.name:
                rename(named, commander.username)


def unseat(commander: Commander) -> None:
    """A banned player's seats lose their name. Their results are theirs again if they rejoin."""
    seats = Member.objects.filter(commander=commander)
    for pk in seats.order_by("circle").values_list("circle", flat=True):
        circle = lock_circle(pk)
        if circle.duel:
            for round in circle.rounds.filter(is_scored=False):
                end_games(round)
                round.delete()
        else:
            seats.filter(circle=circle).update(
                name="", name_key="", is_name_fixed=False, has_left=True, is_organiser=False
            )
            find_organiser(circle)
