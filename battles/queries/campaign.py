"""How far a player has come on the campaign."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max, prefetch_related_objects

from armies.models import Army, Commander
from rules.war.stars import STARS


class Stage(NamedTuple):
    """A rung of the campaign, with one player's best result there."""

    place: int
    army: Army
    stars: int


def campaign_of(commander: Commander) -> list[Stage]:
    best, armies = best_stars(commander), _shown_armies()
    prefetch_related_objects(armies, "troops")
    return [
        Stage(place, army, best.get(army.commander_id, 0))
        for place, army in enumerate(armies, start=1)
    ]


def next_stage(stages: Sequence[Stage]) -> Stage | None:
    """The first that is unbeaten, or else the first with a star still to win."""
    unfinished = [stage for stage in stages if stage.stars < len(STARS)]
    return min(unfinished, key=lambda stage: stage.stars > 0, default=None)


def best_stars(commander: Commander) -> dict[int, int]:
    """By the id of each of the campaign's commanders that they have fought."""
    fought = commander.attacks.filter(against_computer=True, defender__isnull=False)
    return dict(fought.values_list("defender").annotate(Max("stars")))


def _shown_armies() -> list[Army]:
    """Each rung's first army."""
    armies = Army.objects.in_play().of_computers().order_by("commander__ladder_rank", "-pk")
    return list({army.commander_id: army for army in armies}.values())
