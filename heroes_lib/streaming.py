"""Long lists, read and written without ever being in memory whole."""

import json
from collections.abc import Iterator
from typing import Any, TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import QuerySet

R = TypeVar("R")

_AT_A_TIME = 50


def in_batches(rows: QuerySet[Any, R]) -> Iterator[R]:
    """Unlike `iterator()`, it keeps no cursor open for a slow reader, and works behind a pooler."""
    ids = list(rows.values_list("pk", flat=True))
    for first in range(0, len(ids), _AT_A_TIME):
        yield from rows.filter(pk__in=ids[first : first + _AT_A_TIME])


def json_pieces(value: Any) -> Iterator[str]:
    """An iterator, in the value or in its dictionaries, is written as a list, an item a line.

    >>> json.loads("".join(json_pieces({"a": {"b": iter([1, {"c": 2}])}, "d": iter([])})))
    {'a': {'b': [1, {'c': 2}]}, 'd': []}
    """
    if isinstance(value, dict):
        yield "{"
        for number, (key, each) in enumerate(value.items()):
            yield f"{',' if number else ''}\n{_dumps(str(key))}: "
            yield from json_pieces(each)
        yield "\n}"
    elif isinstance(value, Iterator):
        yield "["
        yield from (f"{',' if number else ''}\n{_dumps(each)}" for number, each in enumerate(value))
        yield "\n]"
    else:
        yield _dumps(value)


def _dumps(value: Any) -> str:
    return json.dumps(value, cls=DjangoJSONEncoder, ensure_ascii=False)
