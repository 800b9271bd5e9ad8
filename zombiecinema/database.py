"""Brings the database up to date, for the commands that can be the first one run."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor

MIGRATION_LOCK = int.from_bytes(b"zombies")


def migrate() -> None:
    with one_at_a_time(DEFAULT_DB_ALIAS):
        if is_current():
            return
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def is_current() -> bool:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return False
    return settings.CACHES["default"]["LOCATION"] in connection.introspection.table_names()


@contextmanager
def one_at_a_time(alias: str) -> Iterator[None]:
    """Holds the lock for migrating, since two commands may start together, even on two hosts."""
    if connections[alias].vendor == "sqlite":
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (settings.DATA_DIR / "migrate.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connections[alias].cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
