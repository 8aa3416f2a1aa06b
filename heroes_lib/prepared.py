"""Querysets whose SQL is built once, for the few reads that the busiest pages repeat.

Building a small query takes Django several times as long as running it takes the database. Nothing
is cached but the SQL: every call reads the database, in the caller's transaction.
"""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.utils.functional import cached_property

M = TypeVar("M", bound=models.Model)


class Param(models.Expression):
    """Stands in a filter for a value that comes with each call."""

    def __init__(
        self, name: str, kind: "type[models.Field[Any, Any]]" = models.BigIntegerField
    ) -> None:
        super().__init__(output_field=kind())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[M]):
    def __init__(self, build: Callable[[], "models.QuerySet[M, Any]"]) -> None:
        self._build = build

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """What iterating over a `values_list` would give."""
        compiler, sql, params, converters = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        arguments = [
            each.output_field.get_db_prep_value(values[each.name], connection)
            if isinstance(each, Param)
            else each
            for each in params
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, arguments)
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        return list(map(tuple, compiler.apply_converters(rows, converters))) if converters else rows

    def instances(self, **values: Any) -> list[M]:
        """For a queryset of whole models, with no related ones selected."""
        model = self._compiled[0].query.model
        return [model.from_db(DEFAULT_DB_ALIAS, (), row) for row in self.rows(**values)]

    @cached_property
    def _compiled(self) -> tuple[Any, str, Sequence[Any], Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        return compiler, sql, params, converters
