from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from armies.models import Commander
from battleofcards.services.accounts import switch_to
from battleofcards.sessions import session_of


@receiver(user_logged_in)
def bring_own_game(request: HttpRequest, user: Commander, **kwargs: Any) -> None:
    switch_to(session_of(request), user)
