from typing import Any

from battleofcards.management.base import RecordCommand
from rules.cards import Game


class Command(RecordCommand):
    help = "Prints the position after each record's moves."

    def answer(self, game: Game, options: dict[str, Any]) -> dict[str, Any]:
        return {
            "status": game.status,
            "health": game.health,
            "weapon": game.weapon and game.weapon.value,
            "limit": game.weapon and game.weapon.limit,
            "table": [str(card) for card in game.table],
            "score": game.score and game.score.total,
        }
