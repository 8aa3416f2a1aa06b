"""Lists in which those who stand aside come after everyone else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from django.db.models import Q
from django.utils import timezone

from rules.war.sidelines import Sidelines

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


def in_the_field(sidelines: Sidelines) -> Q:
    """The players for whom `Sidelines.reason` is None."""
    if not sidelines.are_on:
        return Q(pk__isnull=False)
    has_warriors = Q(has_army=True) | Q(wounded_due_at__isnull=False)
    seen = Q(last_seen_at__gt=timezone.now() - sidelines.long_absence)
    return Q(is_staff=False) & seen & has_warriors


def led_in_the_field(sidelines: Sidelines) -> Q:
    """The armies of such players, and those of the computer commanders."""
    if not sidelines.are_on:
        return Q(pk__isnull=False)
    seen = Q(commander__last_seen_at__gt=timezone.now() - sidelines.long_absence)
    return Q(commander__is_staff=False) & seen | Q(commander__ladder_rank__isnull=False)
