from typing import Any

from django.core.management import call_command
from django.core.management.commands import migrate

from zombiecinema.database import one_at_a_time


class Command(migrate.Command):
    """Django's, and the cache table, without which nobody can sign in."""

    def handle(self, *args: str, **options: Any) -> None:
        with one_at_a_time(options["database"]):
            super().handle(*args, **options)
            if not (options["plan"] or options["check_unapplied"]):
                call_command("createcachetable", database=options["database"], verbosity=0)
