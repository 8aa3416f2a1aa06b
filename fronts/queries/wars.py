from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from armies.models import Commander
from fronts.models.wars import War
from rules.war import Side

_NEWS_LIFE, _MOST_NEWS = timedelta(days=3), 3


def record_against_lords(player: Player) -> dict[str, tuple[int, int]]:
    """The wars won and the wars fought, by lord."""
    wars = War.objects.of(player).fought().exclude(lord="").order_by().values_list("lord")
    counted = wars.annotate(won=Count("pk", filter=Q(winner=Side.ATTACKER)), fought=Count("pk"))
    return {lord: (won, fought) for lord, won, fought in counted}


def is_newcomer(player: Player) -> bool:
    return not War.objects.of(player).fought().exists()


def rematch_offered(war: War, player: Player) -> War | None:
    """A sealed challenge from the other side of that war."""
    if war.lord or not war.side_of(player):
        return None
    rematches = War.objects.filter(previous=war).awaiting_answer()
    return next((each for each in rematches if each.awaits_plan_of(player)), None)


def rematches_awaiting(player: Player) -> list[War]:
    """Sealed by friends, who may have sent no link."""
    rematches = War.objects.filter(previous__in=War.objects.of(player)).awaiting_answer()
    return [war for war in rematches.for_lists() if war.awaits_plan_of(player)][:_MOST_NEWS]


def lately_answered(commander: Commander) -> QuerySet[War]:
    """Their challenges to friends, which are fought while they may be away."""
    since = timezone.now() - _NEWS_LIFE
    wars = War.objects.filter(first=commander, lord="", fought_at__gt=since)
    return wars.for_lists().order_by("-fought_at")[:_MOST_NEWS]
