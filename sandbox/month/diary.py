"""What the scripts did, noted outside the database so that the checks have a second witness."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

DAY = timedelta(days=1)


@dataclass
class Diary:
    """Its mappings are keyed by the commander's id."""

    began: datetime
    days: int
    #: The name of each player's script. Computer commanders have none.
    roles: dict[int, str] = field(default_factory=dict)
    #: By type: starting warriors, recruits and militia, less those dismissed.
    enrolled: defaultdict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    spent: Counter[int] = field(default_factory=Counter)
    militias: Counter[int] = field(default_factory=Counter)
    #: Attacks that the services refused.
    refusals: int = 0
    #: By the battle's id: the price of all the defender's warriors just before it.
    defender_had: dict[int, int] = field(default_factory=dict)
    #: By day: who entered the tournament, in order, and from which address.
    entered: defaultdict[date, list[tuple[int, str]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    #: The account that is fed, and its accomplice.
    pairs: list[tuple[int, int]] = field(default_factory=list)

    def playing(self, role: str) -> list[int]:
        return [pk for pk, name in self.roles.items() if name == role]

    @property
    def ended(self) -> datetime:
        return self.began + timedelta(days=self.days)
