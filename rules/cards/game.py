"""A position in the card game. A move returns a new position."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from rules.cards.deck import Card, Role
from rules.cards.effects import Effect, Event, Weapon, take
from rules.cards.errors import BadDeckError, Bar, DeckFault, IllegalMoveError
from rules.cards.moves import SKIP, Move
from rules.cards.rulesets import TABLE_SIZE, RuleSet, Waste
from rules.cards.turns import deal


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Score:
    health: int
    #: The value of a health card that ended a won game at full health.
    bonus: int = 0
    #: The values of the monsters that a dead player never fought.
    monsters_left: int = 0

    @property
    def total(self) -> int:
        return self.health + self.bonus - self.monsters_left


@dataclass(frozen=True, slots=True)
class Game:
    rules: RuleSet
    #: The cards not on the table, top first.
    deck: tuple[Card, ...]
    table: tuple[Card, ...]
    health: int
    weapon: Weapon | None = None
    taken_this_turn: int = 0
    turn_began_with_skip: bool = False
    #: Whether a health card taken now would be wasted.
    sated: bool = False
    last_taken: Card | None = None
    #: How many cards at the bottom of the deck were skipped, so that the player knows their order.
    known_at_bottom: int = 0

    @classmethod
    def start(cls, rules: RuleSet, deck: Sequence[Card]) -> "Game":
        """Deal the first table from any non-empty list of distinct cards of the rule set."""
        if not deck:
            raise BadDeckError(DeckFault.EMPTY)
        seen: set[Card] = set()
        for card in deck:
            if card not in rules.values:
                raise BadDeckError(DeckFault.FOREIGN_CARD, card)
            if card in seen:
                raise BadDeckError(DeckFault.REPEATED_CARD, card)
            seen.add(card)
        return cls(rules, tuple(deck[TABLE_SIZE:]), tuple(deck[:TABLE_SIZE]), rules.max_health)

    @property
    def status(self) -> Status:
        if self.health <= 0:
            return Status.DEAD
        return Status.PLAYING if self.table else Status.WON

    @property
    def score(self) -> Score | None:
        """None while the game goes on."""
        values, last = self.rules.values, self.last_taken
        if self.status is Status.PLAYING:
            return None
        if self.status is Status.DEAD:
            left = [card for card in self.table + self.deck if card.role is Role.MONSTER]
            return Score(self.health, monsters_left=sum(values[card] for card in left))
        if self.health == self.rules.max_health and last and last.role is Role.HEALTH:
            return Score(self.health, bonus=values[last])
        return Score(self.health)

    @property
    def left_to_take(self) -> int:
        """How many more cards this turn asks for."""
        return min(self.rules.cards_per_turn - self.taken_this_turn, len(self.table))

    def legal_moves(self) -> tuple[Move, ...]:
        takes = [Move(card, bare) for card in self.table for bare in (False, True)]
        return tuple(move for move in (*takes, SKIP) if self.bar(move) is None)

    def bar(self, move: Move) -> Bar | None:
        """Why the move is illegal, or None if it is legal."""
        if self.status is not Status.PLAYING:
            return Bar.GAME_OVER
        if move.card is None:
            return self._skip_bar()
        if move.card not in self.table:
            return Bar.NOT_ON_TABLE
        return self._bare_hands_bar(move.card) if move.bare else None

    def effect(self, move: Move) -> Effect:
        """What a legal move would do. It depends on no hidden card."""
        if bar := self.bar(move):
            raise IllegalMoveError(move, bar)
        if move.card is None:
            return Effect(Event.SKIPPED, 0, self.weapon)
        return take(
            self.rules,
            move.card,
            health=self.health,
            weapon=self.weapon,
            sated=self.sated,
            bare=move.bare,
        )

    def play(self, move: Move) -> "Game":
        effect = self.effect(move)
        if move.card is None:
            return self._skip()
        stays_sated = self.sated and self.rules.waste is Waste.AFTER_FIRST_OF_TURN
        after = Game(
            self.rules,
            self.deck,
            table=tuple(card for card in self.table if card != move.card),
            health=self.health + effect.health_change,
            weapon=effect.weapon,
            taken_this_turn=self.taken_this_turn + 1,
            turn_began_with_skip=self.turn_began_with_skip,
            sated=stays_sated or move.card.role is Role.HEALTH,
            last_taken=move.card,
            known_at_bottom=self.known_at_bottom,
        )
        if after.health > 0 and after.left_to_take == 0:
            return after._next_turn(after_skip=False)
        return after

    def play_all(self, moves: Iterable[Move]) -> "Game":
        return reduce(Game.play, moves, self)

    def _skip_bar(self) -> Bar | None:
        if not self.deck:
            return Bar.DECK_EMPTY
        if self.taken_this_turn and not self.rules.skip_in_mid_turn:
            return Bar.TURN_BEGUN
        if not self.turn_began_with_skip:
            return None
        if not self.rules.skip_again_when_safe:
            return Bar.JUST_SKIPPED
        if any(card.role is Role.MONSTER for card in self.table):
            return Bar.MONSTER_AFTER_SKIP
        return None

    def _bare_hands_bar(self, card: Card) -> Bar | None:
        if not self.rules.bare_hands_by_choice:
            return Bar.NO_BARE_HANDS_RULE
        if card.role is not Role.MONSTER:
            return Bar.BARE_NEEDS_MONSTER
        return Bar.BARE_NEEDS_WEAPON if self.weapon is None else None

    def _skip(self) -> "Game":
        return replace(
            self,
            deck=self.deck + self.table,
            table=(),
            sated=self.sated and self.rules.waste is Waste.IN_A_ROW,
            known_at_bottom=self.known_at_bottom + len(self.table),
        )._next_turn(after_skip=True)

    def _next_turn(self, *, after_skip: bool) -> "Game":
        table, deck = deal(self.table, self.deck)
        return Game(
            self.rules,
            deck,
            table=table,
            health=self.health,
            weapon=self.weapon,
            turn_began_with_skip=after_skip,
            sated=self.sated and self.rules.waste is not Waste.AFTER_FIRST_OF_TURN,
            last_taken=self.last_taken,
            known_at_bottom=min(self.known_at_bottom, len(deck)),
        )
