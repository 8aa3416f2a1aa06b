from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from armies.models import Commander
from battleofcards.services.accounts import claim_games
from battleofcards.sessions import session_of


@receiver(user_logged_in)
def claim_guest_games(request: HttpRequest, user: Commander, **kwargs: Any) -> None:
    claim_games(session_of(request), user)
