"""A result to share. It tells how a game went, and names no card."""

from enum import StrEnum
from math import ceil
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from battleofcards.display.stakes import why_unranked
from battleofcards.models import CardGame
from heroes_lib.numbers import format_number
from rules.cards.history import History

SIDE = 4


class Square(StrEnum):
    """The player's state after a sixteenth of the deck. The value is its style."""

    STRONG = "strong"
    WEAK = "weak"
    FALLEN = "fallen"
    UNREACHED = "unreached"


_AS_TEXT = {Square.STRONG: "⬜", Square.WEAK: "🟥", Square.FALLEN: "❌", Square.UNREACHED: "⬛"}


class Shared(NamedTuple):
    squares: list[Square]
    text: str


def health_by_card(history: History) -> list[int]:
    """At the start and after each card. Skips are left out, as they would mark the bad tables."""
    taken = (step.after.health for step in history.steps if step.move.card)
    return [history.start.health, *taken]


def squares(history: History) -> list[Square]:
    health = health_by_card(history)
    cards = len(history.start.deck) + len(history.start.table)
    found: list[Square] = []
    for part in range(1, SIDE**2 + 1):
        taken = ceil(part * cards / SIDE**2)
        left = health[min(taken, len(health) - 1)]
        if left <= 0 and Square.FALLEN not in found:
            found.append(Square.FALLEN)
        elif left <= 0 or taken >= len(health):
            found.append(Square.UNREACHED)
        else:
            found.append(Square.STRONG if 2 * left > history.start.health else Square.WEAK)
    return found


def title_of(game: CardGame) -> str:
    if game.daily_id is None:
        return str(game.get_rules_display())
    return f"{game.get_rules_display()} · {date_format(game.daily_id, 'j E Y')}"


def aids_of(game: CardGame) -> list[str]:
    """What made the game easier than a blind first try."""
    aids = [_("hinted")] if game.hinted else []
    if game.origin in (CardGame.Origin.SHARED, CardGame.Origin.PRACTICE):
        return [str(game.get_origin_display()), *aids]
    return [_("not a first try"), *aids] if getattr(game, "is_repeat", False) else aids


def result_of(game: CardGame) -> str:
    if game.score is None:
        return str(game.get_status_display())
    words = _("Won, score %(score)s") if game.score > 0 else _("Died, score %(score)s")
    return " · ".join([words % {"score": format_number(game.score)}, *aids_of(game)])


def share(game: CardGame, site: str, streak: int = 0) -> Shared:
    """`site` is the address that the link starts with."""
    grid = squares(game.history)
    result = [result_of(game)]
    if why_unranked(game):
        result.append(_("unranked"))
    if streak > 1:
        days = ngettext("%(count)s day in a row", "%(count)s days in a row", streak)
        result.append(days % {"count": streak})
    signs = [_AS_TEXT[square] for square in grid]
    rows = ["".join(signs[first : first + SIDE]) for first in range(0, len(signs), SIDE)]
    link = site.rstrip("/") + game.challenge_url
    return Shared(grid, "\n".join([title_of(game), " · ".join(result), *rows, link]))
