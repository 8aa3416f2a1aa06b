"""What an attentive player knows. The coach is given nothing else, so it can't peek."""

from dataclasses import dataclass

from rules.cards.deck import Card
from rules.cards.effects import Weapon
from rules.cards.game import Game
from rules.cards.rulesets import RuleSet


@dataclass(frozen=True, slots=True)
class View:
    rules: RuleSet
    table: tuple[Card, ...]
    #: The cards of the deck that have never been on the table.
    unseen: frozenset[Card]
    #: The cards under those, in the order in which they will come back.
    skipped: tuple[Card, ...]
    health: int
    weapon: Weapon | None
    left_to_take: int
    turn_began_with_skip: bool
    sated: bool

    @classmethod
    def of(cls, game: Game) -> "View":
        hidden = len(game.deck) - game.known_at_bottom
        return cls(
            game.rules,
            game.table,
            unseen=frozenset(game.deck[:hidden]),
            skipped=game.deck[hidden:],
            health=game.health,
            weapon=game.weapon,
            left_to_take=game.left_to_take,
            turn_began_with_skip=game.turn_began_with_skip,
            sated=game.sated,
        )

    @property
    def knows_every_card(self) -> bool:
        """A lone unseen card has only one place to be."""
        return len(self.unseen) <= 1
