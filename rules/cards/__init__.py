"""Battle of Cards, Scoundrel and Donsol on one engine.

>>> game = Game.start(BATTLE, parse_deck("5D 7C 6S 7S 2H 3H"))
>>> game = game.play_all(parse_moves("5D 7C 6S"))
>>> game.health, game.weapon.value, game.weapon.limit, write(game.table)
(17, 5, 5, '7S 2H 3H')
"""

from rules.cards.deck import Card, Role, Suit
from rules.cards.effects import Effect, Event, Weapon
from rules.cards.errors import Bar
from rules.cards.game import Game, Score, Status
from rules.cards.moves import SKIP, Move
from rules.cards.notation import parse_deck, parse_move, parse_moves, write
from rules.cards.rulesets import BATTLE, DONSOL, RULE_SETS, SCOUNDREL, RuleSet

__all__ = [
    "BATTLE",
    "DONSOL",
    "RULE_SETS",
    "SCOUNDREL",
    "SKIP",
    "Bar",
    "Card",
    "Effect",
    "Event",
    "Game",
    "Move",
    "Role",
    "RuleSet",
    "Score",
    "Status",
    "Suit",
    "Weapon",
    "parse_deck",
    "parse_move",
    "parse_moves",
    "write",
]
