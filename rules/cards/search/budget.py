"""When a search must stop."""

from collections.abc import Callable
from itertools import count

#: Seconds since any fixed moment.
Clock = Callable[[], float]
#: Asked before each position is expanded: True once the search must stop.
Budget = Callable[[], bool]


def until(deadline: float, clock: Clock) -> Budget:
    return lambda: clock() >= deadline


def positions(allowance: int) -> Budget:
    """A budget of work, which gives the same result on any machine."""
    expanded = count()
    return lambda: next(expanded) >= allowance
