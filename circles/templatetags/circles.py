"""The pictures of circles, and the part of them that a profile shows."""

from functools import cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from armies.models import Commander
from circles.display.circle import ShownSeat
from circles.display.games import GAME_NAMES
from circles.models import Round
from circles.queries.games import offered_picks
from circles.queries.rivalry import score_between
from rules.circles.programmes import EVENING_ROUNDS, Game, usual_picks

register = template.Library()

_BORROWED = {
    Game.CARDS: ("cards", "c-AC"),
    Game.MARCH: ("march", "march"),
    Game.FRONTS: ("portraits", "lord-queen"),
    "back": ("cards", "back"),
}
#: The card game's creatures, the best-looking first.
_FIGURES = (
    *("8C", "AH", "JS", "QS", "9C", "KH", "10C", "JH", "6C", "KC", "5S", "10S", "7C", "QH", "4S"),
    *("QC", "3C", "KS", "4C", "AS", "5C", "X1", "2C", "8S", "3S", "JC", "6S", "X2", "9S", "2S"),
)


@register.filter
def circle_art(symbol: str) -> SafeString:
    return _drawing(*_BORROWED.get(symbol, ("circles", symbol)))


@register.filter
def figure(number: int) -> SafeString:
    return _drawing("cards", f"c-{_FIGURES[number % len(_FIGURES)]}")


@register.simple_tag
def seat_cards(seats: list[ShownSeat]) -> SafeString:
    """Fifty of these take a template several times as long."""
    said = {"waiting": _("has not played"), "playing": _("is playing"), "done": _("has played")}
    return format_html_join(
        "\n",
        '<li class="{} {}"><span>{}</span> <b>{}</b> <i class="sr-only">{}</i></li>',
        (
            (
                seat.state,
                "own" if seat.is_own else "",
                circle_art("back") if seat.state == "done" else figure(seat.figure),
                seat.name,
                said.get(seat.state, ""),
            )
            for seat in seats
        ),
    )


@register.filter
def round_name(round: Round) -> str:
    if round.contest.is_evening:
        number = round.contest.rounds.filter(number__lte=round.number).count()
        return _("Round %(number)s of %(all)s") % {"number": number, "all": EVENING_ROUNDS}
    return pgettext("circle", "Round %(number)s") % {"number": round.number}


@register.inclusion_tag("circles/_rivalry.html", takes_context=True)
def rivalry(context: template.Context, rival: Commander) -> dict[str, Any]:
    """A challenge at each game, and the score between the reader and that commander."""
    reader = context["user"]
    if not reader.is_authenticated or reader == rival or rival.is_computer or not rival.is_active:
        return {}
    score = score_between(reader, rival)
    picks = usual_picks(offered_picks())
    return {
        "rival": rival,
        "games": [(pick, GAME_NAMES[pick.game], score[pick.game]) for pick in picks],
    }


@cache
def _drawing(sprite: str, symbol: str) -> SafeString:
    return format_html(
        '<svg class="drawing" aria-hidden="true"><use href="{}#{}"/></svg>',
        static(f"art/{sprite}.svg"),
        symbol,
    )
