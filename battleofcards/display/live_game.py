"""What the table shows of the game in progress."""

from typing import Any

from battleofcards.display import stakes
from battleofcards.display.ending import choices_of
from battleofcards.display.hints import explain_hint
from battleofcards.display.moves import move_label
from battleofcards.display.table import Board
from battleofcards.models import CardGame, LiveGame
from rules.cards import parse_move


def show_live_game(game: LiveGame, record: CardGame | None) -> dict[str, Any]:
    hinted_move = parse_move(game.hint["move"]) if game.hint else None
    context: dict[str, Any] = {
        "game": game,
        "record": record,
        "board": Board(game.history, hinted_move, game.out_of_skips),
        "origin": str(CardGame.Origin(game.origin).label),
        "unranked": record and stakes.why_unranked(record, hinted=game.hinted),
        "hint": None,
    }
    if game.hint and hinted_move:
        context["hint"] = game.hint | {
            "label": move_label(game.history.game.rules, hinted_move),
            "why": explain_hint(game.hint["reason"], hinted_move),
        }
    if game.in_progress:
        context["hint_costs"] = stakes.hint_costs(game, record)
    else:
        context["choices"] = choices_of(game)
    return context
