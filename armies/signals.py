from typing import Any

from django.db.models import Exists
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from armies.models import Army, Commander, UnitType
from armies.services.recruiting import enlist
from heroes_lib.lockout.locks import forget_failures


@receiver(post_save, sender=Commander)
def enlist_new_commander(instance: Commander, created: bool, raw: bool, **kwargs: Any) -> None:
    """A signal, so that sign-up, the admin and `createsuperuser` all give the same start."""
    if created and not raw:
        enlist(instance)


@receiver([post_save, post_delete], sender=Army)
def note_who_has_an_army(instance: Army, created: bool = True, **kwargs: Any) -> None:
    """A deletion says nothing of `created`."""
    if created:
        armies = Army.objects.filter(commander=instance.commander_id)
        Commander.objects.filter(pk=instance.commander_id).update(has_army=Exists(armies))


@receiver(post_save, sender=Commander)
def unlock_after_new_password(instance: Commander, update_fields: Any, **kwargs: Any) -> None:
    """Whoever set it: the player by mail, the admin, or `changepassword`."""
    if "password" in (update_fields or ()):
        forget_failures(instance.username)


@receiver(post_delete, sender=Commander)
def forget_failed_sign_ins(instance: Commander, **kwargs: Any) -> None:
    forget_failures(instance.username)


@receiver(post_delete, sender=UnitType)
def forget_specialities_against(instance: UnitType, **kwargs: Any) -> None:
    """Or they would pass to the next type that is given this key."""
    for other in UnitType.objects.all():
        if other.specialities.pop(instance.key, None):
            other.save(update_fields=["specialities"])
