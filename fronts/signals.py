from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.http import HttpRequest

from armies.models import Commander
from fronts.models.wars import GUEST_KEY
from fronts.services.wars import claim_wars, forget_wars_of


@receiver(pre_delete, sender=Commander)
def forget_wars(instance: Commander, **kwargs: Any) -> None:
    forget_wars_of(instance)


@receiver(user_logged_in)
def claim_guest_wars(request: HttpRequest, user: Commander, **kwargs: Any) -> None:
    if guest_key := request.session.pop(GUEST_KEY, None):
        claim_wars(guest_key, user)
