"""Paging that never counts the rows, so that a page costs the same however many there are."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from heroes_lib.numbers import WholeNumberField

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

PAGE_SIZE = 20
_PAGE_NUMBER = WholeNumberField(min_value=1, max_value=1_000_000)


class Sliceable(Protocol[T_co]):
    def __getitem__(self, window: slice, /) -> Iterable[T_co]: ...


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    #: The addresses of its neighbours; empty where there is none.
    previous: str
    next: str
    number: int | None = None
    #: How many rows come before a numbered page.
    offset: int = 0


def paginate(request: HttpRequest, rows: Sliceable[T], size: int = PAGE_SIZE) -> Page[T]:
    """The page that `?page=` names; the first where it names none that can exist."""
    try:
        number: int = _PAGE_NUMBER.clean(request.GET.get("page"))
    except ValidationError:
        number = 1
    offset = (number - 1) * size
    items = list(rows[offset : offset + size + 1])
    previous = _address(request, number - 1) if number > 1 else ""
    following = _address(request, number + 1) if len(items) > size else ""
    return Page(items[:size], previous, following, number, offset)


def _address(request: HttpRequest, number: int) -> str:
    return f"?{urlencode({**request.GET.dict(), 'page': number})}"
