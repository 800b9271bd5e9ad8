"""Queries in plain SQL, for the few that every page, move or mail makes.

The ORM takes several times longer to spell a query than the database takes to answer it.
"""

from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, models

Row = TypeVar("Row", bound=models.Model)
Convert = Callable[[Any], Any]

TIMES: "models.DateTimeField[Any, Any]" = models.DateTimeField()


def values(sql: str, *params: object) -> list[tuple[Any, ...]]:
    """Runs a query, and returns its rows as the driver gives them."""
    with connection.cursor() as cursor:
        cursor.execute(sql, prepared(params))
        return list(cursor.fetchall())


def changes(sql: str, *params: object) -> int:
    """Runs a statement that writes, and returns how many rows it touched."""
    with connection.cursor() as cursor:
        cursor.execute(sql, prepared(params))
        return int(cursor.rowcount)


def prepared(params: Sequence[object]) -> list[Any]:
    """Returns the parameters with each time as the database stores it."""
    return [
        TIMES.get_db_prep_value(p, connection) if isinstance(p, datetime) else p for p in params
    ]


def marks(items: Sized) -> str:
    """Returns the placeholders for an IN list of these items."""
    return ", ".join(["%s"] * len(items)) or "NULL"


@dataclass(frozen=True)
class Table:
    """One table of a query: its alias, its fields, and where they begin in a row."""

    model: type[models.Model]
    alias: str
    parent: str
    fields: list["models.Field[Any, Any]"]
    start: int

    @cached_property
    def names(self) -> list[str]:
        return [field.attname for field in self.fields]

    @cached_property
    def converters(self) -> list[tuple[int, Convert]]:
        return [
            (n, convert) for n, field in enumerate(self.fields) if (convert := _converter(field))
        ]

    def instance(self, row: Sequence[Any]) -> models.Model | None:
        """Returns its part of the row, unless the join found nothing."""
        own = list(row[self.start : self.start + len(self.fields)])
        if own[0] is None:
            return None
        for n, convert in self.converters:
            own[n] = own[n] if own[n] is None else convert(own[n])
        return self.model.from_db(DEFAULT_DB_ALIAS, self.names, own)


class Select(Generic[Row]):
    """Does what `select_related` does. Each table has the name of its model or relation.

    Each keyword names a table, and the only fields to read of it besides its id. Where no row
    points back by a one-to-one relation, an unsaved one stands in, or asking would cost a query.
    """

    def __init__(self, model: type[Row], *related: str, **only: Sequence[str]) -> None:
        self._model, self._related, self._only = model, related, only

    def where(self, clause: str, *params: object) -> list[Row]:
        """The clause may go on with ORDER BY or LIMIT."""
        sql, tables = self._spelled
        return [self._instance(tables, row) for row in values(f"{sql} WHERE {clause}", *params)]

    def first(self, clause: str, *params: object) -> Row | None:
        return next(iter(self.where(f"{clause} LIMIT 1", *params)), None)

    def _instance(self, tables: list[Table], row: Sequence[Any]) -> Row:
        made = {table.alias: table.instance(row) for table in tables}
        for table in tables[1:]:
            parent, own = made[table.parent], made[table.alias]
            if own is not None:
                setattr(parent, table.alias, own)
            elif parent is not None and table.fields[0].is_relation:
                setattr(parent, table.alias, table.model())
        first = made[tables[0].alias]
        assert isinstance(first, self._model)
        return first

    @cached_property
    def _spelled(self) -> tuple[str, list[Table]]:
        tables: list[Table] = []
        sources = []
        for model, alias, parent, source in self._sources():
            wanted = self._only.get(alias)
            fields = [
                field
                for field in model._meta.concrete_fields
                if wanted is None or field.primary_key or field.name in wanted
            ]
            assert fields[0].primary_key
            start = sum(len(table.fields) for table in tables)
            tables.append(Table(model, alias, parent, fields, start))
            sources.append(source)
        columns = (f'{table.alias}."{field.column}"' for table in tables for field in table.fields)
        return f"SELECT {', '.join(columns)} {' '.join(sources)}", tables

    def _sources(self) -> Iterator[tuple[type[models.Model], str, str, str]]:
        """Yields each table's model, its alias, its parent's, and its part of the FROM clause."""
        first = str(self._model._meta.model_name)
        known: dict[str, type[models.Model]] = {first: self._model}
        yield self._model, first, "", f"FROM {self._model._meta.db_table} {first}"
        for path in self._related:
            parent, _, alias = path.rpartition("__")
            parent = parent.rpartition("__")[2] or first
            relation: Any = known[parent]._meta.get_field(alias)
            model = known[alias] = relation.related_model
            on = (
                f"{alias}.id = {parent}.{relation.column}"
                if relation.concrete
                else f"{alias}.{relation.field.column} = {parent}.id"
            )
            yield model, alias, parent, f"LEFT JOIN {model._meta.db_table} {alias} ON {on}"


def _converter(field: "models.Field[Any, Any]") -> Convert | None:
    """Returns what makes the field's value of the driver's, if they differ."""
    if isinstance(field, models.JSONField):
        return lambda value: field.from_db_value(value, None, connection)  # type: ignore[arg-type]
    if connection.vendor != "sqlite":
        return None
    if isinstance(field, models.DateTimeField):
        return lambda value: value.replace(tzinfo=UTC)
    if isinstance(field, models.DurationField):
        return lambda value: timedelta(microseconds=value)
    return None
