"""Stars: the cheaper the army that wins, the more it earns."""

from typing import NamedTuple

STARS = (1, 2, 3)
#: An attack that could earn this many is a fair fight.
FAIR = 2
#: Of the price of the army beaten. A commander of the campaign may set another.
THIRD_STAR_PERCENT = 50


class Marks(NamedTuple):
    """The most that those sent may cost, for two stars and for three."""

    two: int
    three: int

    @classmethod
    def against(cls, their_price: int, third_star_percent: int = THIRD_STAR_PERCENT) -> "Marks":
        return cls(their_price, their_price * third_star_percent // 100)

    def stars(self, sent_price: int) -> int:
        """What a win earns.

        >>> [Marks.against(601).stars(sent) for sent in (300, 301, 601, 602)]
        [3, 2, 2, 1]
        """
        return 1 + sum(sent_price <= mark for mark in self)
