"""Finding armies to attack."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import Q
from django.utils import timezone

from armies.models import Army, Commander, GameSettings
from armies.models.army import ArmyQuerySet
from armies.queries import search_armies
from battles.queries.sidelines import Joined, Rows, led_in_the_field
from rules.war.fair_play import FairPlay
from rules.war.matching import FAIR_RATIO, Match, mismatch

#: Listing costs as much as its depth, and nobody reads further than this.
MOST_LISTED = 2000


@dataclass(frozen=True)
class FairestFirst:
    """Armies by how close their strength is to a given one, as a list that `Paginator` can page.

    Sorting them all by that distance would read them all, so two walks of the index, up and down
    from that strength, are merged.
    """

    armies: ArmyQuerySet
    strength: int

    def count(self) -> int:
        return self.armies.order_by()[:MOST_LISTED].count()

    def __getitem__(self, window: slice) -> list[Army]:
        above = self.armies.filter(strength__gte=self.strength).order_by("strength", "pk")
        below = self.armies.filter(strength__lt=self.strength).order_by("-strength", "-pk")
        walks = (walk.values_list("strength", "pk")[: window.stop] for walk in (below, above))
        merged = heapq.merge(*walks, key=lambda row: mismatch(row[0], self.strength))
        ids = [pk for _strength, pk in islice(merged, window.start, window.stop)]
        found = Army.objects.in_play().in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]


def find_opponents(
    commander: Commander, own: Army | None, wanted: Mapping[str, str], game_settings: GameSettings
) -> Joined[Army]:
    """`wanted` is the cleaned data of the list's filters."""
    armies = Army.objects.in_play().exclude(commander=commander)
    if wanted["q"]:
        armies = search_armies(armies, wanted["q"])
    if wanted["who"] == "computers":
        armies = armies.of_computers()
    elif wanted["who"]:
        armies = armies.filter(commander__ladder_rank=None)
    if wanted["who"] == "unshielded":
        armies = unshielded(armies, game_settings.fair_play, timezone.now())
    if wanted["match"] and own:
        armies = armies.filter(_matching(Match(wanted["match"]), own.strength))
    in_the_field = led_in_the_field(game_settings.sidelines)
    return Joined(
        _ordered(armies.filter(in_the_field), own, wanted["sort"]),
        _ordered(armies.exclude(in_the_field), own, wanted["sort"]),
        armies.order_by()[:MOST_LISTED].count,
    )


def unshielded(armies: ArmyQuerySet, fair_play: FairPlay, now: datetime) -> ArmyQuerySet:
    armies = armies.exclude(commander__shielded_until__gt=now).exclude(
        commander__newcomer_until__gt=now, commander__newcomer_since__isnull=False
    )
    if fair_play.newcomer_shield:
        return armies.exclude(commander__newcomer_since__gt=now - fair_play.newcomer_shield)
    return armies


def _ordered(armies: ArmyQuerySet, own: Army | None, sort: str) -> Rows[Army]:
    if sort == "strongest":
        return armies.order_by("-strength", "-pk")
    if sort == "weakest" or not own:
        return armies.order_by("strength", "pk")
    return FairestFirst(armies, own.strength)


def _matching(match: Match, strength: int) -> Q:
    least, most = strength / FAIR_RATIO, strength * FAIR_RATIO
    return {
        Match.WEAKER: Q(strength__lt=least),
        Match.FAIR: Q(strength__gte=least, strength__lte=most),
        Match.STRONGER: Q(strength__gt=most),
    }[match]
