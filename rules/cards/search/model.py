"""The engine's rules again, over plain tuples and bytes, for searches that try millions of moves.

Suits and ranks are forgotten, so positions that differ only in those compare equal. Named tuples
would read better, but building them costs more than the rest of a move.
"""

from collections.abc import Iterable, Iterator
from typing import Protocol

from rules.cards.deck import Card, Role
from rules.cards.effects import Weapon
from rules.cards.game import Game
from rules.cards.moves import SKIP, Move
from rules.cards.rulesets import TABLE_SIZE, RuleSet, Waste

#: A card is one byte: its role's base plus its value. Weapons sort last, monsters first.
MONSTER, HEALTH, WEAPON = 0, 32, 64
#: A card whose face the coach doesn't know.
UNSEEN = 0
_BASES = {Role.MONSTER: MONSTER, Role.HEALTH: HEALTH, Role.WEAPON: WEAPON}

#: An action is a place on the table, or BARE plus a place, or SKIPPING.
BARE, SKIPPING = TABLE_SIZE, 2 * TABLE_SIZE

#: The table and then the deck; the table's size; cards due this turn; whether a skip began it.
Layout = tuple[bytes, int, int, bool]
#: The layout; health; the weapon's value and limit, both 0 for none; whether the player is sated.
Position = tuple[Layout, int, int, int, bool]


class Situation(Protocol):
    """What a game and a player's view of it have in common."""

    @property
    def table(self) -> tuple[Card, ...]: ...
    @property
    def health(self) -> int: ...
    @property
    def weapon(self) -> Weapon | None: ...
    @property
    def sated(self) -> bool: ...
    @property
    def left_to_take(self) -> int: ...
    @property
    def turn_began_with_skip(self) -> bool: ...


def move_for(action: int, table: tuple[Card, ...]) -> Move:
    return SKIP if action == SKIPPING else Move(table[action % BARE], bare=action >= BARE)


def action_for(move: Move, table: tuple[Card, ...]) -> int:
    return SKIPPING if move.card is None else table.index(move.card) + BARE * move.bare


def final_score(before: Position, action: int, after: Position, max_health: int) -> int:
    """The score of a game that this action ends. Only a win scores above 0."""
    cards_left, health = after[0][0], after[1]
    if health <= 0:
        return health - sum(card for card in cards_left if card < HEALTH)
    last = before[0][0][action % BARE]
    return health + last - HEALTH if health == max_health and HEALTH < last < WEAPON else health


class Model:
    """One rule set's moves. Without `idle_skips`, a card must be taken between any two skips."""

    def __init__(self, rules: RuleSet, *, idle_skips: bool = True) -> None:
        self.rules = rules
        self._idle_skips = idle_skips
        self._codes = {card: _BASES[card.role] + value for card, value in rules.values.items()}
        self._sated_all_turn = rules.waste is Waste.AFTER_FIRST_OF_TURN
        self._sated_after_skip = rules.waste is Waste.IN_A_ROW
        #: The distinct cards of the rule set, in ascending order.
        self.kinds = bytes(sorted(set(self._codes.values())))
        #: The limit of a weapon that has not fought yet.
        self.no_limit = max(kind for kind in self.kinds if kind < HEALTH)

    def encode(self, cards: Iterable[Card]) -> bytes:
        return bytes(map(self._codes.__getitem__, cards))

    def position(self, now: Situation, deck: bytes) -> Position:
        cards = self.encode(now.table) + deck
        layout = cards, len(now.table), now.left_to_take, now.turn_began_with_skip
        if now.weapon is None:
            return layout, now.health, 0, 0, now.sated
        limit = self.no_limit if now.weapon.limit is None else now.weapon.limit
        return layout, now.health, now.weapon.value, limit, now.sated

    def face_up(self, game: Game) -> Position:
        return self.position(game, self.encode(game.deck))

    def successors(self, position: Position) -> Iterator[tuple[int, Position]]:
        """Each legal action of a game in play, with the position that it leads to."""
        layout, health, weapon, limit, sated = position
        cards, shown, due, after_skip = layout
        rules = self.rules
        may_stay_sated = due > 1 or not self._sated_all_turn
        still_sated = sated and due > 1 and self._sated_all_turn

        for place in range(shown):
            card, rest = cards[place], cards[:place] + cards[place + 1 :]
            left = (rest, shown - 1, due - 1, after_skip) if due > 1 else self._deal(rest, False)
            if card > WEAPON:
                yield place, (left, health, card - WEAPON, self.no_limit, still_sated)
            elif card > HEALTH:
                healed = health if sated else min(health + card - HEALTH, rules.max_health)
                yield place, (left, healed, weapon, limit, may_stay_sated)
            elif card <= limit:
                hurt = health - card + weapon if card > weapon else health
                yield place, (left, hurt, weapon, card - rules.limit_drop, still_sated)
                # Above the limit, bare hands are no choice: the plain move does the same.
                if rules.bare_hands_by_choice:
                    yield BARE + place, (left, health - card, weapon, limit, still_sated)
            elif rules.weapons_break:
                yield place, (left, health - card, 0, 0, still_sated)
            else:
                yield place, (left, health - card, weapon, limit, still_sated)

        if self._may_skip(layout):
            yield SKIPPING, self.after_skip(position)

    def after_skip(self, position: Position) -> Position:
        (cards, shown, _, _), health, weapon, limit, sated = position
        layout = self._deal(cards[shown:] + cards[:shown], True)
        return layout, health, weapon, limit, sated and self._sated_after_skip

    def _deal(self, cards: bytes, after_skip: bool) -> Layout:
        count, due = len(cards), self.rules.cards_per_turn
        if count >= TABLE_SIZE:
            return cards, TABLE_SIZE, due, after_skip
        return cards, count, min(count, due), after_skip

    def _may_skip(self, layout: Layout) -> bool:
        cards, shown, _, after_skip = layout
        turn_begun = shown < TABLE_SIZE
        if len(cards) == shown or (turn_begun and not self.rules.skip_in_mid_turn):
            return False
        if not after_skip:
            return True
        allowed = self.rules.skip_again_when_safe and (turn_begun or self._idle_skips)
        return allowed and min(cards[:shown]) > HEALTH
