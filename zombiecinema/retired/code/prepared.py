"""Queries whose SQL is built once. Building it for each request was a third of the film page."""

from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)

# Stand-ins for the values in a filter.
NUMBER, TEXT = 2_000_000_001, "<text>"


class Prepared(Generic[Row]):
    """It leans on Django's compiler, which is not public: its test must pass after an upgrade."""

    def __init__(self, rows: QuerySet[Row]) -> None:
        self._rows = rows

    @cached_property
    def _built(self) -> tuple[Any, str, tuple[Any, ...]]:
        compiler = self._rows.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, values = compiler.as_sql()
        return compiler, sql, tuple(values)

    def __call__(self, number: int, text: str = "") -> list[Row]:
        shared, sql, values = self._built
        given: dict[object, object] = {NUMBER: number, TEXT: text}
        compiler = copy(shared)
        # Each thread has a connection of its own.
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [given.get(value, value) for value in values])
        rows: Any = self._rows.all()
        rows.query.get_compiler = lambda using: compiler
        return list(rows)
