"""What moderators do to the names in circles."""

from django.db import transaction

from armies.models import Commander
from circles.models import Circle, Member
from circles.services.locks import lock_circle
from heroes_lib.lookalikes import skeleton


@transaction.atomic
def rename(named: Circle | Member, name: str) -> None:
    lock_circle(named.circle_id if isinstance(named, Member) else named.pk)
    named.set_name(name)
    named.is_name_fixed = True
    named.save(update_fields=["name", "name_key", "is_name_fixed"])


def hide_name(commander: Commander, old_name: str) -> None:
    """A nickname that holds an account's hidden name gives way to its new one."""
    for member in Member.objects.filter(commander=commander).order_by("circle"):
        if skeleton(old_name) in skeleton(member.name):
            rename(member, commander.username)
