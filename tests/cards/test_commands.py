import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from battleofcards.management.records import MAX_LINE_LENGTH, parse_record
from rules.cards import parse_moves

RECORD = '{"rules": "battle", "deck": "5D 7C 6S 7S 2H 3H", "moves": "5D 7C 6S"}'
POSITION = {
    "status": "playing",
    "health": 17,
    "weapon": 5,
    "limit": 5,
    "table": ["7S", "2H", "3H"],
    "score": None,
}


@pytest.fixture
def run(tmp_path):
    def command(name, content, *flags):
        path, out = tmp_path / "games.jsonl", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            call_command(name, str(path), *flags, stdout=out)
        except CommandError as error:
            status = error.returncode
        else:
            status = 0
        return [json.loads(line) for line in out.getvalue().splitlines()], status

    return command


@pytest.mark.parametrize(
    "content",
    [
        RECORD,
        RECORD.lower(),
        RECORD.upper(),
        RECORD.replace(" ", " \t "),
        RECORD.replace("C", "С").replace("D ", "D, "),
        f"\ufeff\r\n  \r\n{RECORD}\r\n\r\n",
        RECORD.encode("utf-16"),
        RECORD.replace('"5D 7C 6S"', '["5D", "7C", "6S"]'),
    ],
)
def test_replay_reads_a_record_however_it_was_saved(run, content):
    assert run("replay", content) == ([POSITION], 0)


def test_replay_gives_a_score_of_zero_and_needs_no_moves(run):
    lines = [
        '{"rules": "battle", "deck": "AC 6C", "moves": "AC 6C"}',
        '{"rules": "donsol", "deck": "AH"}',
    ]

    (dead, fresh), _status = run("replay", "\n".join(lines))

    assert (dead["status"], dead["score"], dead["weapon"]) == ("dead", 0, None)
    assert (fresh["health"], fresh["table"]) == (21, ["AH"])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not JSON"),
        ("[" * 50_000, "not JSON"),
        ("[]", "JSON object"),
        ('{"deck": "2H"}', '"rules" is missing'),
        ('{"rules": "poker", "deck": "2H"}', "unknown rules 'poker'"),
        ('{"rules": "battle", "deck": 7}', '"deck" must be a string'),
        ('{"rules": "battle", "deck": " "}', "deck is empty"),
        ('{"rules": "battle", "deck": "2H 2h"}', "2H is in the deck twice"),
        ('{"rules": "battle", "deck": "1H"}', "'1H' in the deck is not a card"),
        ('{"rules": "scoundrel", "deck": "X1"}', "X1 is not a card of the scoundrel deck"),
        ('{"rules": "battle", "deck": "2H", "moves": "flee"}', "'flee' is not a move"),
        (
            '{"rules": "battle", "deck": "2H", "moves": "2H 2H"}',
            "move 2 (2H) is illegal: the game is over",
        ),
        ('{"rules": "battle", "deck": "2H", "move": "2H"}', 'the key is "moves"'),
        ("x" * 3 * MAX_LINE_LENGTH, "longer than"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_record_is_named_and_the_rest_still_run(run, line, cause):
    (first, bad, last), status = run("replay", f"{RECORD}\n{line}\n{RECORD}\n")

    assert (first, last, status) == (POSITION, POSITION, 1)
    assert cause in bad["error"]


def test_a_missing_file_is_one_clear_line(tmp_path):
    with pytest.raises(CommandError, match=r"Can't read .*No such file"):
        call_command("replay", str(tmp_path / "absent"))


@pytest.mark.parametrize("name", ["solve", "autoplay"])
def test_a_finish_continues_the_record_to_the_score_claimed(run, name):
    (answer,), status = run(name, RECORD)

    end = parse_record(RECORD).play_all(parse_moves(answer["moves"]))
    assert (end.score.total, status) == (answer["score"], 0)


def test_solve_proves_a_small_deck_optimal(run):
    (answer,), _status = run(
        "solve", '{"rules": "battle", "deck": "JH X1 AD"}', "--seconds", "30,5"
    )

    assert (answer["score"], answer["optimal"]) == (31, True)
