"""Times and days. A day is a UTC day everywhere."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString


def midnight_before(when: datetime) -> datetime:
    """Daily rewards go by the UTC day: a sliding window would punish a visit made early."""
    return when.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)


def moment(when: datetime) -> SafeString:
    """A time in UTC, which site.js rewrites in the reader's own zone."""
    when = when.astimezone(UTC).replace(microsecond=0)
    text = format_date(when, "j E, H:i")
    return format_html('<time datetime="{}" data-local>{} UTC</time>', when.isoformat(), text)


class TimeLeft(NamedTuple):
    hours: int
    minutes: int


def today() -> date:
    return timezone.now().astimezone(UTC).date()


def end_of(day: date) -> datetime:
    return datetime.combine(day + timedelta(days=1), datetime.min.time(), UTC)


def time_left() -> TimeLeft:
    seconds = (end_of(today()) - timezone.now()).total_seconds()
    return TimeLeft(*divmod(max(1, int(seconds // 60)), 60))
