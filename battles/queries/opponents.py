"""Finding players' armies to attack."""

import heapq
from dataclasses import dataclass
from itertools import islice

from django.db.models import Q

from armies.models import Army, Commander, GameSettings
from armies.models.army import ArmyQuerySet
from armies.queries import search_armies
from battles.models import Battle
from battles.queries.inactive import Joined, active

#: Listing costs as much as its depth, and nobody reads further than this.
MOST_LISTED = 2000


@dataclass(frozen=True)
class NearestFirst:
    """Armies by how close their size is to a given one, as a list that `Paginator` can page.

    Sorting them all by that distance would read them all, so two walks of the index, up and down
    from that size, are merged.
    """

    armies: ArmyQuerySet
    size: int

    def count(self) -> int:
        return self.armies.order_by()[:MOST_LISTED].count()

    def __getitem__(self, window: slice) -> list[Army]:
        above = self.armies.filter(size__gte=self.size).order_by("size", "pk")
        below = self.armies.filter(size__lt=self.size).order_by("-size", "-pk")
        walks = (walk.values_list("size", "pk")[: window.stop] for walk in (above, below))
        merged = heapq.merge(*walks, key=lambda row: max(row[0] / self.size, self.size / row[0]))
        ids = [pk for _size, pk in islice(merged, window.start, window.stop)]
        found = Army.objects.in_play().in_bulk(ids)
        return [found[pk] for pk in ids if pk in found]


def find_opponents(
    commander: Commander, own: Army | None, text: str, game_settings: GameSettings
) -> Joined[Army]:
    armies = Army.objects.in_play().filter(commander__ladder_rank=None).exclude(commander=commander)
    if text:
        armies = search_armies(armies, text)
    size, is_active = max(1, own.size if own else 0), active(game_settings.activity, "commander__")
    return Joined(
        NearestFirst(armies.filter(is_active), size),
        NearestFirst(armies.exclude(is_active), size),
        NearestFirst(armies, size).count,
    )


def heir_of(commander_id: int | None, army_id: int) -> Army | None:
    """That army or, where nobody stands in it, its commander's largest."""
    armies = Army.objects.in_play().filter(commander=commander_id)
    return armies.filter(pk=army_id).first() or armies.order_by("-size").first()


def former_commander(viewer: Commander, army_id: int) -> Commander | None:
    """Whose an army was, if it has fought the viewer."""
    met = Q(defender=viewer, attacking_army_id=army_id) | Q(
        attacker=viewer, defending_army_id=army_id
    )
    if not (battle := Battle.objects.filter(met).for_lists().first()):
        return None
    return battle.attacker if battle.defender_id == viewer.pk else battle.defender
