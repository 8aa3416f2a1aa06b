from django.db.models import Count, Q

from accounts.models import Player
from fronts.models.wars import War, WarQuerySet, in_seat
from rules.war import Side


def record_against_lords(player: Player) -> dict[str, tuple[int, int]]:
    """The wars won and the wars fought, by lord."""
    wars = War.objects.of(player).fought().exclude(lord="").order_by().values_list("lord")
    counted = wars.annotate(won=Count("pk", filter=Q(winner=Side.ATTACKER)), fought=Count("pk"))
    return {lord: (won, fought) for lord, won, fought in counted}


def is_newcomer(player: Player) -> bool:
    return not War.objects.of(player).fought().exists()


def rematch_of(war: War, player: Player) -> War | None:
    """Between the same two friends: being planned, waiting or fought."""
    if war.lord or not war.side_of(player):
        return None
    rematches = war.rematches.select_related("first")
    return next((each for each in rematches if _is_open_to(each, player)), None)


def _is_open_to(war: War, player: Player) -> bool:
    return war.awaits_plan_of(player) or bool(war.side_of(player) and not war.has_expired)


def challenges_to(player: Player) -> WarQuerySet:
    """Sealed rematches and challenges by name, for which nobody need have sent a link."""
    own = War.objects.of(player).order_by()
    ids = War.objects.filter(previous__in=own).order_by().values("pk")
    if player.commander:
        ids = ids.union(War.objects.filter(invited=player.commander).order_by().values("pk"))
    wars = War.objects.filter(pk__in=ids).awaiting_answer()
    return wars.exclude(**in_seat(player, "first")).for_lists()
