"""What circles hear from the games and from the moderators."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.services.moderation import name_hidden
from armies.models import Commander
from battleofcards.models import CardGame
from circles.models import Attempt
from circles.services.moderation import hide_name, unseat
from circles.services.rounds import close_if_all_played
from march.models import Run


@receiver(post_save, sender=CardGame)
@receiver(post_save, sender=Run)
def close_round_after_last_game(instance: CardGame | Run, **kwargs: Any) -> None:
    """So that the others are told even if nobody opens the circle, which would also close it."""
    if instance.round_url and instance.finished_at:
        field = "run" if isinstance(instance, Run) else "card_game"
        for pk in Attempt.objects.filter(**{field: instance}).values_list(
            "round__circle", flat=True
        ):
            transaction.on_commit(partial(close_if_all_played, pk), robust=True)


@receiver(name_hidden)
def hide_name_in_circles(commander: Commander, old_name: str, **kwargs: Any) -> None:
    hide_name(commander, old_name)


@receiver(post_save, sender=Commander)
def unseat_the_banned(instance: Commander, update_fields: Any, **kwargs: Any) -> None:
    if not instance.is_active and "is_active" in (update_fields or ()):
        unseat(instance)
