from typing import Any

from battleofcards.management.base import RecordCommand
from rules.cards import Game, write
from rules.cards.coach import autoplay


class Command(RecordCommand):
    help = "Prints the coach's finish for each record, played without seeing the deck."

    def answer(self, game: Game, options: dict[str, Any]) -> dict[str, Any]:
        moves = autoplay(game)
        score = game.play_all(moves).score
        return {"moves": write(moves), "score": score and score.total}
