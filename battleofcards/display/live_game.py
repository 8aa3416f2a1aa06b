"""What the table shows of the game in progress."""

from typing import Any

from battleofcards.display.hints import explain_hint
from battleofcards.display.moves import move_label
from battleofcards.display.table import Board
from battleofcards.models import CardGame, CardGameQuerySet, LiveGame
from battleofcards.queries import daily
from heroes_lib.moments import today
from rules.cards import parse_move


def show_live_game(game: LiveGame, own_games: CardGameQuerySet) -> dict[str, Any]:
    hinted_move = parse_move(game.hint["move"]) if game.hint else None
    context: dict[str, Any] = {
        "game": game,
        "hint": None,
        "origin": str(CardGame.Origin(game.origin).label),
        "hint_costs": _hint_costs(game),
        "warned": False,
        "board": Board(game.history, hinted_move, game.out_of_skips),
    }
    if game.hint and hinted_move:
        context["hint"] = game.hint | {
            "label": move_label(game.history.game.rules, hinted_move),
            "why": explain_hint(game.hint["reason"], hinted_move),
        }
    if not game.in_progress:
        context["has_parked"] = own_games.parked().exists()
        context["winnable"] = game.origin == CardGame.Origin.WINNABLE
        record = context["record"] = CardGame.objects.filter(token=game.token).first()
        context["place"] = record and daily.place_of(record)
    return context


def _hint_costs(game: LiveGame) -> str:
    """What the game could still earn, and a hint would give up."""
    if game.hinted:
        return ""
    if game.origin == CardGame.Origin.DAILY:
        ranked = CardGame.objects.filter(token=game.token, first_attempt=True, daily=today())
        return "place" if ranked.exists() else ""
    return "gold" if game.origin in CardGame.UNSEEN else ""
