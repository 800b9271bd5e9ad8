"""Run on an empty PostgreSQL: gives it the tables and rows of a frozen database, as released."""

import sqlite3
import sys
from contextlib import closing

import django


def main(path):
    from django.core.management import call_command
    from django.db import connection, connections
    from django.db.migrations.executor import MigrationExecutor

    from zombiecinema.backups import rows

    with closing(sqlite3.connect(path)) as frozen:
        applied = frozen.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
    executor = MigrationExecutor(connection)
    state = executor.migrate(list(dict(applied).items()))
    call_command("createcachetable")
    config = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings["frozen"] = connections.configure_settings(config)["default"]
    rows.copy("frozen", "default", state.apps)


if __name__ == "__main__":
    django.setup()
    main(sys.argv[1])
