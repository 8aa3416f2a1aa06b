"""The three rule sets, as data for one engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from random import Random

from rules.cards.deck import ALL_CARDS, Card, Role, Suit

TABLE_SIZE = 4


class Waste(Enum):
    """Which health cards have no effect."""

    IN_A_ROW = auto()
    IN_A_ROW_UNLESS_SKIPPED = auto()
    AFTER_FIRST_OF_TURN = auto()


@dataclass(frozen=True)
class RuleSet:
    key: str
    card_values: tuple[tuple[Card, int], ...] = field(repr=False)
    max_health: int = 20
    cards_per_turn: int = 3
    waste: Waste = Waste.IN_A_ROW
    #: How far below its last victim's value a weapon's limit falls.
    limit_drop: int = 1
    #: Whether a monster above the limit breaks the weapon, or is fought without it.
    weapons_break: bool = True
    bare_hands_by_choice: bool = False
    skip_in_mid_turn: bool = False
    #: Whether a second skip in a row is allowed while no monster is on the table.
    skip_again_when_safe: bool = False

    @cached_property
    def values(self) -> Mapping[Card, int]:
        """The rule set's whole deck, in suit and rank order, with each card's value."""
        return dict(self.card_values)

    def shuffled(self, rng: Random) -> tuple[Card, ...]:
        return tuple(rng.sample(list(self.values), len(self.values)))


def _deck(
    black: dict[str, int], diamonds: dict[str, int], hearts: dict[str, int], joker: int | None
) -> tuple[tuple[Card, int], ...]:
    """The cards from 2 to 10 at face value, and the named higher cards."""
    numbers = {str(number): number for number in range(2, 11)}
    by_role = {Role.MONSTER: black, Role.WEAPON: diamonds, Role.HEALTH: hearts}

    def value(card: Card) -> int | None:
        return joker if card.suit is Suit.JOKERS else (numbers | by_role[card.role]).get(card.rank)

    return tuple((card, worth) for card in ALL_CARDS if (worth := value(card)))


_COURT = {"J": 11, "Q": 12, "K": 13, "A": 14}
_ELEVENS = dict.fromkeys(_COURT, 11)

BATTLE = RuleSet("battle", _deck(_COURT, diamonds={"A": 14}, hearts={"J": 11}, joker=15))

SCOUNDREL = replace(
    BATTLE,
    key="scoundrel",
    card_values=_deck(_COURT, diamonds={}, hearts={}, joker=None),
    waste=Waste.AFTER_FIRST_OF_TURN,
    limit_drop=0,
    weapons_break=False,
    bare_hands_by_choice=True,
)

DONSOL = replace(
    BATTLE,
    key="donsol",
    card_values=_deck(
        {"J": 11, "Q": 13, "K": 15, "A": 17}, diamonds=_ELEVENS, hearts=_ELEVENS, joker=21
    ),
    max_health=21,
    cards_per_turn=4,
    waste=Waste.IN_A_ROW_UNLESS_SKIPPED,
    skip_in_mid_turn=True,
    skip_again_when_safe=True,
)

RULE_SETS: Mapping[str, RuleSet] = {rules.key: rules for rules in (BATTLE, SCOUNDREL, DONSOL)}
