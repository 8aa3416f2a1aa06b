"""What waits for a player. Today lists it, and every page's header counts it."""

from collections.abc import Iterator
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from armies.models import GameSettings
from battleofcards.models import RULE_SET_NAMES, CardGame, LiveGame
from battleofcards.queries import today as cards
from battles.models import Battle
from circles.display.news import news_of
from circles.queries import today as circles
from fronts.display.wars import WarSummary
from fronts.queries import today as fronts
from heroes_lib.text import isolate
from march import queries as march
from rules.war import Side

_MOST_OF_A_KIND = 9


class Waiting(NamedTuple):
    picture: str
    title: str
    detail: str
    url: str
    #: For a game of their own, the app in which it is played.
    played_in: str = ""
    #: A card game that comes to this browser by a POST of its token.
    game_token: str = ""


def all_waiting(player: Player, live: LiveGame | None, settings: GameSettings) -> list[Waiting]:
    if not player:
        return []
    return [
        *_card_game(player, live),
        *(_marches(player) if settings.march_enabled else ()),
        *_rounds(player),
        *_card_answers(player),
        *(_wars(player) if settings.wars_enabled else ()),
        *_raids(player),
    ]


def _card_game(player: Player, live: LiveGame | None) -> Iterator[Waiting]:
    if game := cards.game_in_progress(player, live):
        is_here = game is live
        yield Waiting(
            "cards",
            _("Continue your game"),
            f"{RULE_SET_NAMES[game.rules]} · {CardGame.Origin(game.origin).label}",
            reverse("cards:table" if is_here else "cards:resume"),
            played_in="cards",
            game_token="" if is_here else game.token,
        )


def _marches(player: Player) -> Iterator[Waiting]:
    for run in march.waiting_for(player)[:_MOST_OF_A_KIND]:
        level = _("Level %(level)s") % {"level": run.level}
        detail, url = f"{level} · {run.get_origin_display()}", run.get_absolute_url()
        if run.finished_at:
            title = _("%(name)s has answered you") % {"name": _("A friend")}
            yield Waiting("march", title, detail, url)
        else:
            yield Waiting("march", _("Continue your march"), detail, url, "march")


def _rounds(player: Player) -> Iterator[Waiting]:
    for news in news_of(circles.waiting_for(player)):
        yield Waiting(news.picture, news.text, news.name, news.url)


def _wars(player: Player) -> Iterator[Waiting]:
    """No answer says who won: the page that it leads to does."""
    for war in fronts.news_for(player)[:_MOST_OF_A_KIND]:
        name = WarSummary(war, None).name(Side.ATTACKER)
        text = _("%(name)s wants a rematch") if war.previous_id else _("%(name)s challenges you")
        if war.fought_at:
            name = war.second.name if war.second else _("A friend")
            text = _("%(name)s has answered you")
        yield Waiting("fronts", text % {"name": name}, _("Three fronts"), war.get_absolute_url())


def _card_answers(player: Player) -> Iterator[Waiting]:
    for answer in cards.new_answers(player):
        name = answer.game.player.name if answer.game.player else _("A friend")
        title = _("%(name)s has answered you") % {"name": name}
        challenge = answer.challenge
        yield Waiting("cards", title, challenge.get_rules_display(), challenge.challenge_url)


def _raids(player: Player) -> Iterator[Waiting]:
    if player.commander and player.commander.unread_reports:
        for battle in Battle.objects.unread_by(player.commander).for_lists()[:_MOST_OF_A_KIND]:
            title = _("%(name)s attacked you") % {"name": isolate(battle.attacker_name)}
            yield Waiting("raid", title, _("Watch the battle"), battle.get_absolute_url())
