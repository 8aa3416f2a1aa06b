"""The admin's changes to the ladder, whose places always run from 1 with no gaps."""

from collections.abc import Collection, Mapping

from django.db import transaction

from armies.models import Commander, LadderPhrase, Rung
from armies.models.ladder import russian_of
from armies.services.armies import found_army
from heroes_lib import per_request
from rules import war


@transaction.atomic
def save_rung(
    rung: Rung, place: int, army_name: str, warriors: war.Army, russian: Mapping[str, str]
) -> None:
    """Adds or changes a rung. `russian` translates its English words, or is empty for them."""
    order = [pk for pk in _lock_ladder() if pk != rung.pk]
    rung.set_unusable_password()
    # Saved as a Rung, it is not given a player's starting armies and gold.
    rung.save()
    order.insert(place - 1, rung.pk)
    _renumber(order)
    rung.refresh_from_db(fields=["ladder_rank"])
    if army := rung.armies.first():
        army.name = army_name
        army.store(warriors)
    else:
        found_army(rung, army_name, warriors)
    for english, words in russian.items():
        if english and words != russian_of(english):
            LadderPhrase.objects.update_or_create(
                english=english, defaults={"russian": words or english}
            )
    per_request.forget()


@transaction.atomic
def delete_rungs(ids: Collection[int]) -> None:
    order = _lock_ladder()
    Commander.objects.computers().filter(pk__in=ids).delete()
    _renumber([pk for pk in order if pk not in ids])


def _lock_ladder() -> list[int]:
    """The rungs' ids, from the easiest."""
    Commander.objects.lock(*Rung.objects.values_list("pk", flat=True))
    return list(Rung.objects.values_list("pk", flat=True))


def _renumber(order: list[int]) -> None:
    # Cleared first, as no two may share a place even for a moment.
    Commander.objects.filter(pk__in=order).update(ladder_rank=None)
    for place, pk in enumerate(order, start=1):
        Commander.objects.filter(pk=pk).update(ladder_rank=place)
