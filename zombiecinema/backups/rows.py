"""Copies every model's rows from one database to another, of either kind."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.apps import apps
from django.apps.registry import Apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Field, JSONField, Model

BATCH = 500


def copy(source: str, target: str, registry: Apps = apps) -> None:
    """Copies all rows at one moment of the source. The target is replaced wholly, or not at all."""
    models = [
        model
        for model in registry.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    ]
    into = connections[target]
    with transaction.atomic(source), transaction.atomic(target), into.cursor() as cursor:
        if connections[source].vendor == "postgresql":
            with connections[source].cursor() as reader:
                reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        for statement in into.ops.sql_flush(no_style(), [m._meta.db_table for m in models]):
            cursor.execute(statement)
        # In any order, since foreign keys are checked at the commit.
        for model in models:
            fields = [f for f in model._meta.local_concrete_fields if not f.generated]
            # Not bulk_create, which would stamp each automatic date anew.
            insert = "INSERT INTO {} ({}) VALUES ({})".format(
                into.ops.quote_name(model._meta.db_table),
                ", ".join(into.ops.quote_name(str(field.column)) for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            rows = _rows(model, fields, source, target)
            while batch := list(islice(rows, BATCH)):
                cursor.executemany(insert, batch)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _rows(
    model: type[Model], fields: "list[Field[Any, Any]]", source: str, target: str
) -> Iterator[list[Any]]:
    stored = model._base_manager.using(source).order_by("pk")
    for row in stored.values_list(*(field.attname for field in fields)).iterator(BATCH):
        yield [_prepared(field, value, target) for field, value in zip(fields, row, strict=True)]


def _prepared(field: "Field[Any, Any]", value: object, target: str) -> object:
    if isinstance(field, JSONField) and not field.null:
        # Here None is JSON's null, not SQL's.
        return field.get_db_prep_value(value, connections[target])
    if isinstance(value, str):
        # SQLite keeps a NUL in text, and PostgreSQL refuses it.
        value = value.replace("\0", "")
    return field.get_db_prep_save(value, connections[target])
