from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from accounts.belongings import of_every_game
from armies.models import Commander


@receiver(pre_delete, sender=Commander)
def let_the_games_forget(instance: Commander, **kwargs: Any) -> None:
    """A signal, so that it holds for the admin's deletions too."""
    for belongings in of_every_game():
        belongings.forget(instance)
