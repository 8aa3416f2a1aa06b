"""Days and weeks in a circle's own time zone, where a day can have 23 or 25 hours."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo


def day_at(when: datetime, zone: tzinfo) -> date:
    return when.astimezone(zone).date()


def next_midnight(when: datetime, zone: tzinfo) -> datetime:
    """Where the clocks jump over midnight, the day begins with the jump."""
    return _start_of(day_at(when, zone) + timedelta(days=1), zone)


def monday_of(when: datetime, zone: tzinfo) -> date:
    day = day_at(when, zone)
    return day - timedelta(days=day.weekday())


def _start_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time.min, zone).astimezone(UTC)
