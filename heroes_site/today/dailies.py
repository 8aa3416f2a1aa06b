"""The day's deal, march and tournament, each as a card."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from accounts.models import Player
from armies.models import GameSettings
from battleofcards.queries import today as cards
from circles.queries.dailies import Friends, Result
from fronts.queries import today as fronts
from heroes_lib.moments import today
from heroes_lib.numbers import format_number
from heroes_lib.text import isolate
from march import queries as march


class Daily(NamedTuple):
    picture: str
    name: str
    url: str
    is_done: bool
    #: What is printed on the card: how it went, or what a tap does.
    caption: str
    streak: int
    #: How the player's circles did, in a line.
    friends: str
    #: A tap starts it, by a POST.
    starts: bool = False


def dailies_of(
    player: Player, settings: GameSettings, friends: Friends, *, is_playing_cards: bool
) -> Iterator[Daily]:
    is_done, score, streak = cards.daily_of(player)
    yield Daily(
        "cards",
        pgettext("daily", "The deal"),
        reverse("cards:daily"),
        is_done,
        _caption(is_done, score),
        streak,
        _how_they_did(friends.at_cards(), is_done),
        # The day's page offers a game that is in progress, where a POST would deal another.
        starts=not is_done and not is_playing_cards,
    )
    if settings.march_enabled:
        is_done, score, streak = march.daily_of(player)
        yield Daily(
            "march",
            _("The March"),
            reverse("march:daily" if is_done else "march:start_daily"),
            is_done,
            _caption(is_done, score),
            streak,
            _how_they_did(friends.on_the_march(), is_done),
            starts=not is_done,
        )
    if settings.wars_enabled:
        is_done, streak = fronts.daily_of(player)
        to_do = pgettext("daily", "Play") if player.commander else _("Sign in")
        yield Daily(
            "fronts",
            pgettext("daily", "Tournament"),
            reverse("fronts:tournament", args=[today()]),
            is_done,
            pgettext("daily", "Sealed") if is_done else to_do,
            streak,
            _how_they_did(friends.in_the_tournament(), is_done),
        )


def _caption(is_done: bool, score: int | None) -> str:
    if not is_done:
        return pgettext("daily", "Play")
    return pgettext("daily", "Given up") if score is None else format_number(score)


def _how_they_did(results: Sequence[Result], is_done: bool) -> str:
    """The best friend's score is shown once the player has one of their own."""
    if not results:
        return ""
    name, score = results[0]
    if is_done and score is not None:
        return f"{isolate(name)}: {format_number(score)}"
    text = ngettext("%(count)s friend has played", "%(count)s friends have played", len(results))
    return text % {"count": len(results)}
