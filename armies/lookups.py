"""Who owns what: a commander's own armies, and the 404 for anyone else's."""

import re
from collections.abc import Iterable

from django.http import Http404, HttpRequest

from armies.models import Army, Commander
from heroes_lib.converters import IdConverter
from heroes_lib.prepared import Param, Prepared

_ARMIES = Prepared(lambda: Army.objects.filter(commander=Param("commander")))
_ARMY = Prepared(lambda: Army.objects.filter(commander=Param("commander"), pk=Param("army")))


class SignedInRequest(HttpRequest):
    """What a view behind `login_required` receives."""

    user: Commander


class NoSuchArmy(Http404):
    """The army is another commander's, or was merged away, or fell."""


def own_armies(commander: Commander) -> list[Army]:
    armies = _ARMIES.instances(commander=commander.pk)
    for army in armies:
        army.commander = commander
    return armies


def owned_army(commander: Commander, army_id: int) -> Army:
    if not (found := _ARMY.instances(commander=commander.pk, army=army_id)):
        raise NoSuchArmy
    found[0].commander = commander
    return found[0]


def refuse_foreign_armies(commander: Commander, typed_ids: Iterable[str]) -> None:
    """Naming another commander's army in a form is a 404, as it is in an address."""
    ids = [text for text in typed_ids if re.fullmatch(IdConverter.regex, text)]
    if Army.objects.filter(pk__in=ids).exclude(commander=commander).exists():
        raise NoSuchArmy


def lock_commander(commander: Commander) -> Commander:
    """The commander as they are now, locked until the transaction ends."""
    try:
        return Commander.objects.lock(commander.pk)[commander.pk]
    except KeyError:
        raise Http404("The account was deleted.") from None
