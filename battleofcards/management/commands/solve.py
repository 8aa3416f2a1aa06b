from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from battleofcards.management.base import RecordCommand
from rules.cards import Game, write
from rules.cards.solver import solve

MAX_SECONDS = 3600


class Command(RecordCommand):
    help = "Prints the best finish found for each record, seeing the deck."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--seconds", type=_seconds, default=1.0, help="a record (default: 1)")

    def answer(self, game: Game, options: dict[str, Any]) -> dict[str, Any]:
        solution = solve(game, options["seconds"])
        return {
            "moves": write(solution.moves),
            "score": solution.score,
            "optimal": solution.optimal,
            "won": solution.won,
            "unwinnable": solution.unwinnable,
        }


def _seconds(text: str) -> float:
    try:
        seconds = float(text.replace(",", "."))
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a number") from None
    if not 0 <= seconds <= MAX_SECONDS:
        raise ArgumentTypeError(f"it must be between 0 and {MAX_SECONDS}")
    return seconds
