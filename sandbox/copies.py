"""Many rows, quickly."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from django.db import connection, models, transaction

_BATCH = 10_000


def insert_copies(sample: models.Model, changes: Iterable[dict[Any, Any]]) -> None:
    """Rows like the sample, with some columns changed. A million model instances take minutes."""
    fields = [field for field in sample._meta.concrete_fields if not field.primary_key]
    row = {
        each.column: each.get_db_prep_save(each.value_from_object(sample), connection)
        for each in fields
    }
    columns = ", ".join(connection.ops.quote_name(str(column)) for column in row)
    statement = (
        f"INSERT INTO {sample._meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(row))})"
    )
    rows = (tuple(change.get(column, value) for column, value in row.items()) for change in changes)
    while batch := list(islice(rows, _BATCH)):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.executemany(statement, batch)
