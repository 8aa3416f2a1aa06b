"""Small tables that a page may need a hundred times, and the admin may change at any moment."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

T = TypeVar("T")

_results: ContextVar[dict[Any, Any] | None] = ContextVar("results", default=None)


def once_per_request(read: Callable[[], T]) -> Callable[[], T]:
    """Keeps the result until the request ends. Outside a request it keeps nothing."""

    @wraps(read)
    def remembered() -> T:
        if (results := _results.get()) is None:
            return read()
        if read not in results:
            results[read] = read()
        result: T = results[read]
        return result

    return remembered


def forget() -> None:
    """For a request that has itself changed such a table."""
    if results := _results.get():
        results.clear()


@receiver(request_started)
def _begin(**kwargs: Any) -> None:
    _results.set({})


@receiver(request_finished)
def _end(**kwargs: Any) -> None:
    _results.set(None)
