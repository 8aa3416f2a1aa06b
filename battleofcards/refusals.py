"""Why a move isn't allowed, in words."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from heroes_lib.refusals import RefusedError
from rules.cards import Bar
from rules.cards.errors import IllegalMoveError, MalformedError

WHY_NOT = {
    Bar.GAME_OVER: _("the game is over"),
    Bar.NOT_ON_TABLE: _("that card is not on the table"),
    Bar.NO_BARE_HANDS_RULE: _("these rules always use the weapon"),
    Bar.BARE_NEEDS_MONSTER: _("only a monster can be fought bare-handed"),
    Bar.BARE_NEEDS_WEAPON: _("there is no weapon to spare"),
    Bar.DECK_EMPTY: _("the deck is empty"),
    Bar.TURN_BEGUN: _("the turn has begun"),
    Bar.JUST_SKIPPED: _("not twice in a row"),
    Bar.MONSTER_AFTER_SKIP: _("beat the monsters first"),
}
OUT_OF_SKIPS = _("no skips are left")


def not_allowed(reason: object) -> RefusedError:
    return RefusedError(_("That move isn't allowed: %(reason)s.") % {"reason": reason})


@contextmanager
def refusing_bad_moves() -> Iterator[None]:
    """Puts the rules' errors into the player's words."""
    try:
        yield
    except MalformedError:
        raise RefusedError(str(_("That is not a move."))) from None
    except IllegalMoveError as error:
        raise not_allowed(WHY_NOT[error.bar]) from None
