"""The admin's changes to the campaign, whose rungs are always in one order with no gaps."""

from collections.abc import Collection

from django.db import transaction

from armies.models import Army, Commander, Rung
from rules import war


@transaction.atomic
def save_rung(rung: Rung, rank: int, army: Army, warriors: war.Army) -> None:
    """Adds or changes a rung and its army. `rank` counts the hidden rungs too."""
    order = [pk for pk in _lock_rungs() if pk != rung.pk]
    rung.set_unusable_password()
    # Saved as a Rung, it is not given a player's starting armies and gold.
    rung.save()
    order.insert(rank - 1, rung.pk)
    _renumber(order)
    rung.refresh_from_db(fields=["ladder_rank"])
    army.commander = rung
    army.store(warriors)


@transaction.atomic
def delete_rungs(ids: Collection[int]) -> None:
    order = _lock_rungs()
    Commander.objects.computers().filter(pk__in=ids).delete()
    _renumber([pk for pk in order if pk not in ids])


def _lock_rungs() -> list[int]:
    """Their ids, from the easiest."""
    Commander.objects.lock(*Rung.objects.values_list("pk", flat=True))
    return list(Rung.objects.values_list("pk", flat=True))


def _renumber(order: list[int]) -> None:
    # Cleared first, as no two may share a rank even for a moment.
    Commander.objects.filter(pk__in=order).update(ladder_rank=None)
    for rank, pk in enumerate(order, start=1):
        Commander.objects.filter(pk=pk).update(ladder_rank=rank)
