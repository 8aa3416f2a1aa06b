"""What the scripts did, noted outside the database so that the checks have a second witness."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta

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

    @property
    def ended(self) -> datetime:
        return self.began + timedelta(days=self.days)
