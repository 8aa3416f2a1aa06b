"""What a round's game is called, and how a result in it reads."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from battleofcards.models.card_game import RULE_SET_NAMES
from heroes_lib.numbers import format_number, format_share
from rules.circles.programmes import Game, Pick
from rules.war.tournament import FULL_POINTS

GAME_NAMES = {
    Game.CARDS: gettext_lazy("Cards"),
    Game.MARCH: gettext_lazy("The March"),
    Game.FRONTS: gettext_lazy("Three fronts"),
}


def pick_name(pick: Pick) -> str:
    if pick.game is Game.CARDS:
        return str(RULE_SET_NAMES[pick.variant])
    if pick.game is Game.MARCH:
        return _("The March, level %(level)s") % {"level": pick.variant}
    return str(GAME_NAMES[pick.game])


def shown_score(game: str, score: int | None) -> str:
    if score is None:
        return "—"
    return format_share(score / FULL_POINTS) if game == Game.FRONTS else format_number(score)


def fate(game: str, won: bool, score: int | None) -> str:
    if score is None:
        return _("did not finish")
    if game == Game.FRONTS:
        return _("won %(share)s of the wars") % {"share": shown_score(game, score)}
    return _("came through") if won else _("did not get through")
