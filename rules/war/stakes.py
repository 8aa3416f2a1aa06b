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
    #: For the loser's army, as a part of all that the winner owns.
    underdog_percent: int
    #: How long a win over a player halves the stakes of the next.
    memory: timedelta

    def weight(self, ours: int, theirs: int, wealth: int) -> float:
        """From 0 to 1, by the armies' prices and the winner's wealth.

        Only the cheaper army counts: a small force risks little, and a small enemy is no match.
        Measuring it against all that the winner owns leaves nothing to gain by splitting.
        """
        return self.scale.measure(min(ours, theirs), wealth)

    def is_underdog(self, price: int, wealth: int, rating_lead: int) -> bool:
        """By the price of the loser's army, and the winner's wealth and lead in rating.

        The weak are many, so even a small gain from each would put a bully at the top.
        """
        return rating_lead > 0 and 100 * price < self.underdog_percent * wealth

    def percent(self, weight: float, chance: float, earlier_wins: int, over_underdog: bool) -> int:
        """`chance` is the one that the result had before the battle."""
        doubt = min(1.0, 2 * (1 - chance))
        sure = 0 if over_underdog else self.sure_win_percent
        by_chance = sure + (FULL_STAKES - sure) * doubt
        return round(weight * by_chance * 0.5**earlier_wins)
