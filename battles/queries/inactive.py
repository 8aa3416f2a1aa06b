"""Lists in which inactive commanders come after everyone else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django.db.models import Q
from django.utils import timezone

from rules.war.activity import Activity

Row = TypeVar("Row")
Row_co = TypeVar("Row_co", covariant=True)


class Rows(Protocol[Row_co]):
    def count(self) -> int: ...
    def __getitem__(self, window: slice, /) -> Iterable[Row_co]: ...


@dataclass(frozen=True)
class Joined(Generic[Row]):
    """One list after another, for `Paginator`. One sort over both could use no index."""

    first: Rows[Row]
    rest: Rows[Row]
    counter: Callable[[], int]

    def count(self) -> int:
        return self.counter()

    def __getitem__(self, window: slice) -> list[Row]:
        rows = list(self.first[window])
        if missing := window.stop - window.start - len(rows):
            start = 0 if rows else max(0, window.start - self.first.count())
            rows += self.rest[start : start + missing]
        return rows


def active(activity: Activity, through: str = "") -> Q:
    """The players for whom `why_inactive` is None. `through` leads to them, as `commander__`."""
    if not activity.matters:
        return Q(pk__isnull=False)
    seen_since = timezone.now() - activity.long_absence
    facts = {"is_staff": False, "has_army": True, "last_seen_at__gt": seen_since}
    return Q(**{through + name: value for name, value in facts.items()})
