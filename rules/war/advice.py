"""Which way of attacking to advise: the one that leaves the attacker best off, on average."""

from dataclasses import dataclass

#: Players want to win even where it pays nothing. A defeat costs half of the army, so a win is
#: taken to be worth as much.
_WORTH_OF_A_WIN = 1 / 2


@dataclass(frozen=True)
class Outlook:
    """What one way of attacking promises. All but the chance is in gold."""

    chance: float
    #: For a win.
    pay: float
    #: The mean price of the attacker's dead, over wins and defeats.
    cost: float
    army_price: int

    @property
    def worth(self) -> float:
        """
        >>> Outlook(0.99, 64, 3, 600).worth > Outlook(1, 64, 192, 600).worth
        True
        """
        return self.chance * (self.pay + _WORTH_OF_A_WIN * self.army_price) - self.cost
