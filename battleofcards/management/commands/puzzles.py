import json
from argparse import ArgumentParser, ArgumentTypeError
from itertools import islice
from random import Random
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand

from heroes_lib.numbers import parse_whole_number
from heroes_lib.progress import Progress
from heroes_lib.text import fold
from rules.cards import BATTLE, RULE_SETS, write
from rules.cards.puzzles.finding import mixed_puzzles
from rules.cards.puzzles.grading import GRADES

MAX_COUNT = 100_000


class Command(BaseCommand):
    help = "Prints new puzzles, a line of JSON each: a game record, its solution and its grade."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--rules", type=fold, choices=RULE_SETS, default=BATTLE.key)
        parser.add_argument("--count", type=_count, default=1, help="default: 1")
        parser.add_argument("--seed", type=_whole_number, help="for the same puzzles again")
        parser.add_argument("--grade", type=_whole_number, choices=GRADES, help="default: a mix")

    def handle(self, *args: Any, **options: Any) -> None:
        rules, count, grade = RULE_SETS[options["rules"]], options["count"], options["grade"]
        found = mixed_puzzles(rules, [grade] if grade else GRADES, Random(options["seed"]))
        progress = Progress("puzzles", count)
        for done, puzzle in enumerate(islice(found, count), start=1):
            line = {
                "rules": rules.key,
                "deck": write(puzzle.deck),
                "moves": write(puzzle.moves),
                "solution": write(puzzle.solution),
                "grade": puzzle.grade,
            }
            self.stdout.write(json.dumps(line))
            self.stdout.flush()
            progress.reached(done)


def _whole_number(text: str) -> int:
    try:
        return parse_whole_number(text)
    except ValidationError as error:
        raise ArgumentTypeError(f"{text[:30]!r}: {error.messages[0]}") from None


def _count(text: str) -> int:
    if not 1 <= (count := _whole_number(text)) <= MAX_COUNT:
        raise ArgumentTypeError(f"it must be between 1 and {MAX_COUNT:,}")
    return count
