"""Who may see what. Views look armies up through their owner, and `Army.DoesNotExist` is a 404."""

import re
from collections.abc import Iterable

from django.http import HttpRequest

from armies.models import Army, Commander
from heroes_lib.converters import IdConverter


class SignedInRequest(HttpRequest):
    """What a view behind `login_required` receives."""

    user: Commander


def refuse_foreign_armies(commander: Commander, typed_ids: Iterable[str]) -> None:
    """Naming another commander's army in a form is a 404, as it is in an address."""
    ids = [text for text in typed_ids if re.fullmatch(IdConverter.regex, text)]
    if Army.objects.filter(pk__in=ids).exclude(commander=commander).exists():
        raise Army.DoesNotExist


def commander_of(request: HttpRequest) -> Commander | None:
    """None for a guest."""
    return request.user if isinstance(request.user, Commander) else None
