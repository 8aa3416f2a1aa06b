"""The end of a game: how it compares, what it earned, and what to play next."""

from typing import Any

from battleofcards.display.sharing import share
from battleofcards.display.stakes import why_unpaid
from battleofcards.models import CardGame, CardGameQuerySet, LiveGame
from battleofcards.queries import daily
from battleofcards.queries.challenges import challenge_answered_by
from heroes_lib.moments import today


def choices_of(game: LiveGame) -> dict[str, str]:
    """The new-game form's values for another game like this one."""
    choices = {"rules": game.rules}
    if game.origin in CardGame.GRADED:
        choices["difficulty"] = game.origin
    if game.origin == CardGame.Origin.WINNABLE:
        choices["winnable"] = "on"
    return choices


def show_ending(
    game: LiveGame, record: CardGame, own_games: CardGameQuerySet, site: str
) -> dict[str, Any]:
    same_rules = own_games.filter(rules=record.rules)
    own_best = same_rules.exclude(pk=record.pk).best_score()
    beats_it = own_best is not None and (record.score or 0) > own_best
    context: dict[str, Any] = {
        "unpaid": why_unpaid(record),
        "own_best": own_best,
        "is_new_best": beats_it and same_rules.unaided().filter(pk=record.pk).exists(),
        "challenge": challenge_answered_by(record),
        "waiting": own_games.waiting(besides=game).first(),
    }
    if record.daily_id:
        streak = daily.progress(own_games).streak if record.daily_id == today() else 0
        context |= {"place": daily.place_of(record), "streak": streak}
        context["shared"] = share(record, site, streak)
    return context
