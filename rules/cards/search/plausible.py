"""Plausible play: the yardstick of how hard a deal or a puzzle is.

This player thinks a table through, never looks at the deck's order and remembers no skipped card.
Of the sensible ways to end a turn it prefers those that look better, but not always.
"""

from functools import cache
from math import exp
from random import Random

from rules.cards.rulesets import RuleSet
from rules.cards.search.estimates import standing
from rules.cards.search.model import Model, Position
from rules.cards.search.turns import turn_endings


class PlausiblePlayer:
    """An ending that looks worse by `doubt` points of standing is chosen e times less often."""

    def __init__(self, rules: RuleSet, doubt: float) -> None:
        # With no idle skips, at least every second move takes a card, so its games end.
        self.model = Model(rules, idle_skips=False)
        self._doubt = doubt
        # Games from one position meet the same positions again and again.
        self.choices = cache(self._weigh_endings)

    def wins(self, position: Position, rng: Random) -> bool:
        """Play one game."""
        while position[0][0]:
            endings, shares = self.choices(position)
            if not endings:
                return False
            [position] = rng.choices(endings, shares)
        return True

    def _weigh_endings(self, position: Position) -> tuple[list[Position], list[float]]:
        """The ways to end the turn, and how often each is chosen."""
        endings = [ending for ending, _ in turn_endings(self.model, position)]
        looks = [standing(ending, self.model) for ending in endings]
        best = max(looks, default=0)
        weights = [exp((look - best) / self._doubt) for look in looks]
        total = sum(weights)
        return endings, [weight / total for weight in weights]
