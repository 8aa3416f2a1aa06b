"""The cards of the March. A card's code names it within its act."""

from dataclasses import dataclass

from rules.war.grounds import Ground

#: So many warriors of each of the run's unit types, in their order.
Counts = tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Band:
    code: str
    value: int
    ground: Ground
    warriors: Counts


@dataclass(frozen=True, slots=True)
class Recruits:
    code: str
    value: int
    #: The place of their type among the run's.
    company: int


@dataclass(frozen=True, slots=True)
class Heart:
    code: str
    value: int


Card = Band | Recruits | Heart
