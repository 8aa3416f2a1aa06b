"""A position as a word for a link, which therefore works for ever with nothing stored.

Its parts are the rule set, health, the turn, the weapon with its last victim, the table and the
deck. The turn is how many cards were taken, then `s` if a skip began it and `h` if a health card
would be wasted.

>>> game = read_code("battle-9-0s-2D8S-8D9HJC8C-7CX2")
>>> game.weapon.limit, len(game.deck), code_of(game)
(7, 2, 'battle-9-0s-2D8S-8D9HJC8C-7CX2')
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.cards.deck import Card, Role
from rules.cards.effects import Weapon
from rules.cards.errors import BadDeckError, MalformedError
from rules.cards.game import Game
from rules.cards.notation import parse_card
from rules.cards.rulesets import RULE_SETS, TABLE_SIZE, RuleSet

_CARD = "(?:(?:10|[2-9JQKA])[CDHS]|X[12])"
_CODE = re.compile(
    f"([A-Z]+)-([0-9][0-9]?)-([0-3])(S?)(H?)-({_CARD}{{,2}})-({_CARD}{{1,4}})-({_CARD}*)"
)


def code_of(game: Game) -> str:
    turn = f"{game.taken_this_turn}{'s' * game.turn_began_with_skip}{'h' * game.sated}"
    hand = (game.weapon.card, game.weapon.last_victim) if game.weapon else ()
    cards = map(_joined, (filter(None, hand), game.table, game.deck))
    return "-".join([game.rules.key, str(game.health), turn, *cards])


def read_code(code: str) -> Game:
    match = _CODE.fullmatch(code.upper())
    if not match or not (rules := RULE_SETS.get(match[1].lower())):
        raise MalformedError(code)
    health, taken = int(match[2]), int(match[3])
    hand, table, deck = (tuple(map(parse_card, re.findall(_CARD, match[n]))) for n in (6, 7, 8))
    try:
        game = Game.start(rules, hand + table + deck)
    except BadDeckError:
        raise MalformedError(code) from None

    dealt = len(table) + taken
    if not (
        0 < health <= rules.max_health
        and taken < rules.cards_per_turn
        and (dealt == TABLE_SIZE or (dealt < TABLE_SIZE and not deck))
        and [card.role for card in hand] == [Role.WEAPON, Role.MONSTER][: len(hand)]
    ):
        raise MalformedError(code)
    return replace(
        game,
        table=table,
        deck=deck,
        health=health,
        weapon=_weapon(rules, *hand) if hand else None,
        taken_this_turn=taken,
        turn_began_with_skip=bool(match[4]),
        sated=bool(match[5]),
        known_at_bottom=len(deck),
    )


def _joined(cards: Iterable[Card]) -> str:
    return "".join(map(str, cards))


def _weapon(rules: RuleSet, card: Card, victim: Card | None = None) -> Weapon:
    limit = rules.values[victim] - rules.limit_drop if victim else None
    return Weapon(card, rules.values[card], limit, victim)
