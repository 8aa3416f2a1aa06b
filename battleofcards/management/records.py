"""Game records as the commands read them: JSON Lines, one game a line."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any

from battleofcards.refusals import WHY_NOT
from rules.cards import RULE_SETS, Game, parse_deck, parse_moves
from rules.cards.errors import BadDeckError, DeckFault, IllegalMoveError, MalformedError

MAX_LINE_LENGTH = 100_000
_KEYS = ("rules", "deck", "moves")


class BadRecordError(Exception):
    pass


def read_lines(stream: io.BufferedReader) -> Iterator[tuple[int, str]]:
    """Each line that isn't blank, with its number. An overlong line is cut just past the limit."""
    # PowerShell's ">" writes UTF-16.
    is_utf16 = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(stream, "utf-16" if is_utf16 else "utf-8", errors="replace")
    chunks = iter(lambda: text.readline(MAX_LINE_LENGTH + 1), "")
    for number, line in enumerate(chunks, start=1):
        if len(line.rstrip("\n")) > MAX_LINE_LENGTH:
            next((rest for rest in chunks if rest.endswith("\n")), None)
            yield number, line
        elif line := line.replace("\ufeff", "").strip():
            yield number, line


def parse_record(line: str) -> Game:
    """The position after the record's moves."""
    record = _fields(line)
    if (rules := RULE_SETS.get(record["rules"].strip().lower())) is None:
        raise BadRecordError(
            f"unknown rules {_quoted(record['rules'])}; use {', '.join(RULE_SETS)}"
        )
    try:
        game = Game.start(rules, parse_deck(record["deck"]))
    except MalformedError as error:
        raise BadRecordError(f"{_quoted(error.text)} in the deck is not a card") from None
    except BadDeckError as error:
        faults = {
            DeckFault.EMPTY: "the deck is empty",
            DeckFault.REPEATED_CARD: f"{error.card} is in the deck twice",
            DeckFault.FOREIGN_CARD: f"{error.card} is not a card of the {rules.key} deck",
        }
        raise BadRecordError(faults[error.fault]) from None
    try:
        moves = parse_moves(record["moves"])
    except MalformedError as error:
        raise BadRecordError(f"{_quoted(error.text)} is not a move") from None
    for number, move in enumerate(moves, start=1):
        try:
            game = game.play(move)
        except IllegalMoveError as error:
            raise BadRecordError(
                f"move {number} ({move}) is illegal: {WHY_NOT[error.bar]}"
            ) from None
    return game


def _fields(line: str) -> dict[str, str]:
    if len(line) > MAX_LINE_LENGTH:
        raise BadRecordError(f"the line is longer than {MAX_LINE_LENGTH:,} characters")
    try:
        data = json.loads(line.replace("\u00a0", " "), strict=False)
    except (ValueError, RecursionError) as error:
        raise BadRecordError(f"the line is not JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(data, dict):
        raise BadRecordError('a record is a JSON object with "rules" and "deck"')
    given = {key.strip().lower(): value for key, value in data.items() if value is not None}
    # Other keys are the caller's own business, but a misspelt "moves" would give a wrong answer.
    if "move" in given and "moves" not in given:
        raise BadRecordError('the key is "moves", not "move"')
    return {key: _text(key, {"moves": "", **given}.get(key)) for key in _KEYS}


def _text(key: str, value: Any) -> str:
    if value is None:
        raise BadRecordError(f'"{key}" is missing')
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return " ".join(value)
    if not isinstance(value, str):
        raise BadRecordError(f'"{key}" must be a string')
    return value


def _quoted(text: str) -> str:
    return repr(text[:30])
