"""Hourly income. It is worked out when it is asked for, so nothing has to run on the hour."""

from dataclasses import dataclass
from datetime import datetime, timedelta

HOUR = timedelta(hours=1)


@dataclass(frozen=True)
class Purse:
    gold: int
    #: The end of the last whole hour. The part of an hour waited since then is not lost.
    counted_at: datetime
    income: "Income"

    @property
    def is_full(self) -> bool:
        return self.gold >= self.income.cap

    @property
    def next_income_at(self) -> datetime:
        return self.counted_at + HOUR


@dataclass(frozen=True)
class Income:
    per_hour: int
    #: Income stops here. Gold from elsewhere can go above it.
    cap: int

    def purse(self, gold: int, counted_at: datetime, now: datetime) -> Purse:
        """What that much gold has become. Hours spent at the cap are not paid later."""
        hours = max(0, (now - counted_at) // HOUR)
        earned = min(hours * self.per_hour, max(0, self.cap - gold))
        return Purse(gold + earned, counted_at + hours * HOUR, self)
