import io
import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from battleofcards.management.records import BadRecordError, parse_record, read_lines
from heroes_lib.progress import Progress
from rules.cards import Game


class RecordCommand(BaseCommand):
    """Answers each game record of a file with one line of JSON."""

    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="JSON Lines, a game record a line; - for standard input")

    def answer(self, game: Game, options: dict[str, Any]) -> dict[str, Any]:
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        progress, bad_records = Progress("records"), 0
        with _open(str(options["file"])) as stream:
            for done, (number, line) in enumerate(read_lines(stream), start=1):
                try:
                    answer = self.answer(parse_record(line), options)
                except BadRecordError as error:
                    answer = {"error": f"line {number}: {error}"}
                    bad_records += 1
                self.stdout.write(json.dumps(answer))
                self.stdout.flush()
                progress.reached(done)
        if bad_records:
            raise CommandError(f"Bad records: {bad_records}.")


def _open(name: str) -> io.BufferedReader:
    if name == "-":
        return cast(io.BufferedReader, sys.stdin.buffer)
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise CommandError(f"Can't read {name}: {error.strerror}.") from None
