"""The table as pages show it. Nothing here tells the order of the unseen cards."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from battleofcards.display.cards import CARD_NAMES, ROLE_HEADINGS, ROLE_NAMES
from battleofcards.display.moves import (
    Preview,
    describe_weapon,
    move_label,
    preview,
    prompt,
    speak_state,
    tell,
)
from battleofcards.models import RULE_SET_NAMES
from battleofcards.refusals import OUT_OF_SKIPS, WHY_NOT
from rules.cards import BATTLE, SKIP, Card, Game, Move, Role, RuleSet, Status, parse_deck
from rules.cards.coach import View
from rules.cards.effects import Event
from rules.cards.history import History, Step
from rules.cards.rulesets import TABLE_SIZE


class Face(NamedTuple):
    card: Card
    value: int

    @property
    def name(self) -> Any:
        return CARD_NAMES[str(self.card)]

    @property
    def role_name(self) -> Any:
        return ROLE_NAMES[self.card.role]

    @property
    def is_court(self) -> bool:
        return self.card.rank.isalpha()

    @property
    def figure(self) -> str:
        return f"c-{self.card}"

    @property
    def pip(self) -> str:
        return f"suit-{self.card.suit}"


class Choice(NamedTuple):
    move: Move
    preview: Preview
    pointed_at: bool


class Slot(NamedTuple):
    """One of the table's four places. A card keeps its place, and its key, for the whole turn."""

    number: int
    face: Face | None = None
    #: None once the game is over.
    take: Choice | None = None
    bare: Choice | None = None
    just_dealt: bool = False


class Hand(NamedTuple):
    """The weapon's place at the table."""

    name: str
    limit: str
    weapon: Face | None
    victim: Face | None
    is_new: bool
    #: The weapon that the last move broke.
    broken: Face | None


class Skip(NamedTuple):
    #: Empty where it is allowed.
    why_not: str
    pointed_at: bool


class Unseen(NamedTuple):
    role: Role
    values: tuple[int, ...]

    @property
    def heading(self) -> Any:
        return ROLE_HEADINGS[self.role]


def face(rules: RuleSet, card: Card) -> Face:
    return Face(card, rules.values[card])


def sample_hand() -> list[Face]:
    return [face(BATTLE, card) for card in parse_deck("8D AC JH")]


@dataclass(frozen=True)
class Board:
    history: History
    #: A move to highlight: the coach's, the lesson's or the replay's next.
    pointed_at: Move | None = None
    out_of_skips: bool = False

    @cached_property
    def game(self) -> Game:
        return self.history.game

    @cached_property
    def last(self) -> Step | None:
        return self.history.steps[-1] if self.history.steps else None

    @property
    def rules_name(self) -> str:
        return str(RULE_SET_NAMES[self.game.rules.key])

    @property
    def is_over(self) -> bool:
        return self.game.status is not Status.PLAYING

    @property
    def turn(self) -> int:
        """The number of moves before this turn. While it holds, no card is new or has moved."""
        return len(self.history.steps) - self.game.taken_this_turn

    @property
    def cards_left(self) -> int:
        return len(self.game.deck) + len(self.game.table)

    @property
    def cards_in_all(self) -> int:
        return len(self.history.start.deck) + len(self.history.start.table)

    @cached_property
    def slots(self) -> list[Slot]:
        taken = min(self.game.taken_this_turn, len(self.history.steps))
        dealt = self.history.steps[-taken].before.table if taken else self.game.table
        cards = [*dealt, *[None] * (TABLE_SIZE - len(dealt))]
        return [self._slot(number, card) for number, card in enumerate(cards, start=1)]

    @cached_property
    def hand(self) -> Hand:
        weapon, event = self.game.weapon, self.last and self.last.effect.event
        broken = self.last.before.weapon if self.last and event is Event.WEAPON_BROKE else None
        return Hand(
            *describe_weapon(self.game.rules, weapon),
            weapon=self._face(weapon.card if weapon else None),
            victim=self._face(weapon.last_victim if weapon else None),
            is_new=event is Event.ARMED,
            broken=self._face(broken.card if broken else None),
        )

    @cached_property
    def last_face(self) -> Face | None:
        return self._face(self.game.last_taken)

    @cached_property
    def skip(self) -> Skip:
        cause = self.game.bar(SKIP)
        reason = WHY_NOT[cause] if cause else OUT_OF_SKIPS if self.out_of_skips else ""
        return Skip(str(reason), self.pointed_at == SKIP)

    @property
    def latest(self) -> str:
        return tell([self.last])[0] if self.last else ""

    @property
    def prompt(self) -> str:
        return prompt(self.game)

    @property
    def spoken_state(self) -> str:
        weapon = f"{self.hand.name}. {self.hand.limit}"
        return speak_state(self.game, weapon, self.last.dealt if self.last else ())

    @property
    def pointed_at_label(self) -> str:
        return move_label(self.game.rules, self.pointed_at) if self.pointed_at else ""

    @property
    def log(self) -> list[str]:
        """Latest first."""
        return tell(reversed(self.history.steps))

    @property
    def unseen(self) -> list[Unseen]:
        """The values never yet on the table, greatest first, which says nothing of their order."""
        values: dict[Role, list[int]] = {role: [] for role in Role}
        for card in self._view.unseen:
            values[card.role].append(self.game.rules.values[card])
        return [Unseen(role, tuple(sorted(values[role], reverse=True))) for role in Role]

    @cached_property
    def skipped(self) -> list[Face]:
        """The cards under the deck, in the order in which they will come back."""
        return [face(self.game.rules, card) for card in self._view.skipped]

    @cached_property
    def _view(self) -> View:
        return View.of(self.game)

    def _face(self, card: Card | None) -> Face | None:
        return face(self.game.rules, card) if card else None

    def _slot(self, number: int, card: Card | None) -> Slot:
        if card is None or card not in self.game.table:
            return Slot(number)
        return Slot(
            number,
            face(self.game.rules, card),
            take=self._choice(Move(card)),
            bare=self._choice(Move(card, bare=True)),
            just_dealt=not self.last or card in self.last.dealt,
        )

    def _choice(self, move: Move) -> Choice | None:
        if self.game.bar(move):
            return None
        return Choice(move, preview(self.game, move), move == self.pointed_at)
