"""What a player's circles have for them, for pages other than a circle's own."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from accounts.models import Player
from circles.models import Attempt, Member, Round


def seats_of(player: Player) -> QuerySet[Member]:
    """Each has `to_play`, the game of an open round that they haven't begun, `to_see`, the id of
    a round of theirs that has closed unseen, and `is_due`, if today's round is yet to be dealt."""
    now = timezone.now()
    begun = Attempt.objects.filter(round=OuterRef("pk"), member=OuterRef(OuterRef("pk")))
    open_round = Round.objects.filter(circle=OuterRef("circle"), is_scored=False, closes_at__gt=now)
    unseen = Attempt.objects.filter(member=OuterRef("pk"), is_seen=False, round__closes_at__lte=now)
    seats = Member.objects.of(player).present()
    return seats.annotate(
        to_play=Subquery(open_round.filter(~Exists(begun)).values("game").order_by()),
        to_see=Subquery(unseen.order_by("-pk").values("round")[:1]),
        is_due=Q(circle__next_daily_at__lte=now) & ~Q(Exists(open_round)),
    )


def waiting_for(player: Player) -> QuerySet[Member]:
    return seats_of(player).filter(
        Q(to_play__isnull=False) | Q(to_see__isnull=False) | Q(is_due=True)
    )


def latest_results(player: Player) -> QuerySet[Attempt]:
    """Their last scored attempt in each circle, once they have seen its reveal, latest first.

    Each has `entrants`, how many played that round, and `winner`, a name or None.
    """
    last = Attempt.objects.filter(member=OuterRef("pk"), points__isnull=False).order_by("-pk")
    seats = Member.objects.of(player).present().annotate(last=Subquery(last.values("pk")[:1]))
    rivals = Attempt.objects.filter(round=OuterRef("round"))
    return (
        Attempt.objects.filter(pk__in=seats.values("last"), is_seen=True)
        .annotate(
            entrants=Subquery(
                rivals.order_by().values("round").annotate(n=Count("pk")).values("n")
            ),
            winner=Subquery(rivals.filter(place=1).values("member__name")[:1]),
        )
        .select_related("round__circle")
        .defer("round__setup", "plan")
        .order_by("-pk")
    )
