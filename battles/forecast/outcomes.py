"""How each of a batch of battles ended."""

from dataclasses import dataclass

from battles.forecast.draws import Flags, Ints


@dataclass(frozen=True, slots=True)
class Fates:
    """What the battles did to one army, a row each."""

    won: Flags
    fled: Flags
    #: A column for each type, in the order of the unit table.
    losses: Ints
    #: The hit points left.
    hp: Ints


@dataclass(frozen=True, slots=True)
class Outcomes:
    attacker: Fates
    defender: Fates
    #: These two are totals over the batch.
    rounds: int
    blows: int
