"""Who stands aside: such commanders follow all others among the opponents and in the rankings."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum


class Aside(StrEnum):
    ADMIN = "admin"
    NO_ARMY = "no_army"
    AWAY = "away"


@dataclass(frozen=True)
class Sidelines:
    are_on: bool
    long_absence: timedelta

    def reason(
        self, *, is_admin: bool, has_warriors: bool, last_seen: datetime, now: datetime
    ) -> Aside | None:
        """The first reason that holds. The wounded count as warriors."""
        reasons = {
            Aside.ADMIN: is_admin,
            Aside.NO_ARMY: not has_warriors,
            Aside.AWAY: last_seen <= now - self.long_absence,
        }
        return next((each for each, holds in reasons.items() if holds and self.are_on), None)
