"""Inactive commanders follow all others among the opponents, and have no place in the rankings."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum


class Inactive(StrEnum):
    ADMIN = "admin"
    NO_ARMY = "no_army"
    AWAY = "away"


@dataclass(frozen=True)
class Activity:
    #: If not, everyone counts as active.
    matters: bool
    long_absence: timedelta

    def why_inactive(
        self, *, is_admin: bool, has_army: bool, last_seen: datetime, now: datetime
    ) -> Inactive | None:
        """The first reason that holds."""
        reasons = {
            Inactive.ADMIN: is_admin,
            Inactive.NO_ARMY: not has_army,
            Inactive.AWAY: last_seen <= now - self.long_absence,
        }
        return next((each for each, holds in reasons.items() if holds and self.matters), None)
