"""The lords, as a player meets them."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from fronts.forecast.lords import Lord
from fronts.models.wars import LORD_NAMES

_CHARACTERS = {
    Lord.EVEN: _("Fair to a fault: he slights no front and favours none."),
    Lord.RAM: _("He has two fists, and sees no use for a third."),
    Lord.REEVE: _("A place for every warrior, and every warrior in his place. Every time."),
    Lord.FOX: _("She knows what the book advises, and expects you to follow it."),
    Lord.QUEEN: _("She has no habits. Win half of your wars with her, and you are a master."),
}


class ShownLord(NamedTuple):
    key: Lord
    name: str
    character: str
    won: int = 0
    fought: int = 0


def show_lord(lord: Lord, won: int = 0, fought: int = 0) -> ShownLord:
    return ShownLord(lord, str(LORD_NAMES[lord]), str(_CHARACTERS[lord]), won, fought)


def show_lords(record: Mapping[str, tuple[int, int]]) -> list[ShownLord]:
    return [show_lord(lord, *record.get(lord, ())) for lord in Lord]


def next_lord(lord: Lord) -> ShownLord | None:
    later = list(Lord)[list(Lord).index(lord) + 1 :]
    return show_lord(later[0]) if later else None
