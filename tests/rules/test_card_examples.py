"""Worked examples, computed by two other programs written from the rules."""

from collections import Counter

import pytest

from rules.cards import BATTLE, DONSOL, RULE_SETS, SCOUNDREL
from tests.rules.positions import played, table, weapon

# The rules, the deck and the moves; then the status, health, weapon, table and score.
EXAMPLES = {
    "the limit falls": (
        (BATTLE, "5D 7C 6S 7S 2H 3H", "5D 7C 6S"),
        ("playing", 17, (5, 5), "7S 2H 3H", None),
    ),
    "an equal monster breaks the weapon": (
        (BATTLE, "5D 7C 7S 2H 3H 4H", "5D 7C 7S"),
        ("playing", 11, None, "2H 3H 4H", None),
    ),
    "a new weapon has no limit": (
        (BATTLE, "5D 2C 9D KS 2H 3H", "5D 2C 9D KS"),
        ("playing", 16, (9, 12), "2H 3H", None),
    ),
    "hearts in a row, across turns": (
        (BATTLE, "10C 5C 2H 3H 4H 2S", "10C 5C 2H 3H 4H"),
        ("playing", 7, None, "2S", None),
    ),
    "a skip": (
        (BATTLE, "AC KC QC JC 2H 3H", "skip"),
        ("playing", 20, None, "2H 3H AC KC", None),
    ),
    "death": (
        (BATTLE, "AC KC 2S 2H X1 3H", "AC KC"),
        ("dead", -7, None, "2S 2H", -24),
    ),
    "the bonus": (
        (BATTLE, "AD X1 JH", "AD X1 JH"),
        ("won", 20, (14, 14), "", 31),
    ),
    "death on the last card": (
        (BATTLE, "AC 6C", "AC 6C"),
        ("dead", 0, None, "", 0),
    ),
    "the weapon survives and takes an equal monster": (
        (SCOUNDREL, "5D 6C QS 6S 2H 3H", "5D 6C QS 6S"),
        ("playing", 6, (5, 6), "2H 3H", None),
    ),
    "a new turn allows a second heart": (
        (SCOUNDREL, "10C 9C 2H 3H", "10C 9C 2H 3H"),
        ("won", 6, None, "", 6),
    ),
    "bare hands keep the weapon fresh": (
        (SCOUNDREL, "5D 2C KS 2H", "5D bare:2C KS"),
        ("playing", 10, (5, 13), "2H", None),
    ),
    "four cards a turn": (
        (DONSOL, "7D QH 10S JC 2H 3H", "7D JC 10S QH"),
        ("playing", 21, (7, 9), "2H 3H", None),
    ),
    "a skip in mid-turn ends the run of hearts": (
        (DONSOL, "10C 2H AS KS 3H 4C 5C 6C", "10C 2H skip 3H"),
        ("playing", 16, None, "4C 5C 6C", None),
    ),
}

MOVE_COUNTS = {
    "battle": {1: 5, 2: 16, 3: 36, 4: 144, 6: 1144, 8: 9224},
    "scoundrel": {1: 5, 2: 18, 3: 52, 4: 310, 6: 5084, 8: 95798},
    "donsol": {1: 5, 2: 20, 3: 64, 4: 170, 6: 1357, 8: 10164},
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(name):
    (rules, deck, moves), expected = EXAMPLES[name]
    game = played(deck, moves, rules)
    score = game.score.total if game.score else None
    assert (game.status, game.health, weapon(game), table(game), score) == expected


@pytest.mark.parametrize("key", MOVE_COUNTS)
def test_the_number_of_legal_sequences_of_each_length(key):
    # Sequences that reach the same position are followed together.
    paths = Counter([played("5D 7C 9H QS 3S 8D 6C 4H 10S 2C", rules=RULE_SETS[key])])
    sequences = {}
    for length in range(1, 9):
        moves = [(game, move, ways) for game, ways in paths.items() for move in game.legal_moves()]
        sequences[length] = sum(ways for _, _, ways in moves)
        paths = Counter()
        for game, move, ways in moves if length < 8 else ():
            paths[game.play(move)] += ways
    assert {length: sequences[length] for length in MOVE_COUNTS[key]} == MOVE_COUNTS[key]
