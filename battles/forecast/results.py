"""What a forecast says. Shares run from 0 to 1, and means are per battle."""

from dataclasses import dataclass
from math import sqrt

from rules.war import Unit

#: 95% of a normal distribution lies within this many standard deviations of its mean.
Z_95 = 1.96


@dataclass(frozen=True, slots=True)
class Losses:
    unit: Unit
    #: At the start of the battle.
    count: int
    mean: float
    #: The 5th and the 95th percentile.
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class Prospect:
    """What one army can expect."""

    wins: float
    fled: float
    #: In the order of the unit table.
    losses: tuple[Losses, ...]

    @property
    def dead(self) -> float:
        return sum(each.mean for each in self.losses)


@dataclass(frozen=True, slots=True)
class Forecast:
    runs: int
    draws: float
    rounds: float
    #: The blows of all the runs together.
    blows: int
    attacker: Prospect
    defender: Prospect
    #: Where the shares were calculated, not sampled: the most by which they are off, usually 0.
    error: float | None = None

    @property
    def margin(self) -> float:
        """The 95% margin of error of the least certain share. It is 0 where they are exact."""
        if self.error is not None:
            return self.error
        ours, theirs = self.attacker, self.defender
        shares = (self.draws, ours.wins, ours.fled, theirs.wins, theirs.fled)
        return max(margin_of_error(share, self.runs) for share in shares)


def margin_of_error(share: float, runs: int) -> float:
    """The distance to the farther end of the Wilson interval, which is never zero.

    >>> round(margin_of_error(0.5, 10_000), 4), round(margin_of_error(1.0, 10), 2)
    (0.0098, 0.28)
    """
    prior = Z_95**2 / runs
    centre = (share + prior / 2) / (1 + prior)
    radius = sqrt(prior * share * (1 - share) + prior**2 / 4) / (1 + prior)
    return abs(centre - share) + radius
