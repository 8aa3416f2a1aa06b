"""Stakes follow risk: the percentage of the usual loot and rating that a battle is worth."""

from dataclasses import dataclass
from datetime import timedelta

from rules.war.scales import Scale

FULL_STAKES = 100


@dataclass(frozen=True)
class Stakes:
    follow_risk: bool
    #: For the cheaper of the two armies, as a part of all that the winner owns.
    scale: Scale
    sure_win_percent: int
    #: How long a win over a player halves the stakes of the next.
    memory: timedelta

    def weight(self, ours: int, theirs: int, wealth: int) -> float:
        """From 0 to 1, by the armies' prices and the winner's wealth.

        Only the cheaper army counts: a small force risks little, and a small enemy is no match.
        Measuring it against all that the winner owns leaves nothing to gain by splitting.
        """
        return self.scale.measure(min(ours, theirs), wealth)

    def percent(self, weight: float, chance: float, earlier_wins: int) -> int:
        """`chance` is the one that the result had before the battle."""
        doubt = min(1.0, 2 * (1 - chance))
        by_chance = self.sure_win_percent + (FULL_STAKES - self.sure_win_percent) * doubt
        return round(weight * by_chance * 0.5**earlier_wins)
