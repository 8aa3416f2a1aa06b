from typing import Any

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from armies.models import Commander
from battles.models import Battle


@receiver(pre_delete, sender=Commander)
def lock_battles(instance: Commander, **kwargs: Any) -> None:
    """Two old enemies who left at the same moment would deadlock over their reports."""
    Battle.objects.of(instance).lock()
