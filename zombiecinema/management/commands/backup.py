import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils import timezone

from zombiecinema import database
from zombiecinema.backups import files


class Command(BaseCommand):
    help = "Copy the whole database into one SQLite file, while the site runs. Prints its path."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder for a dated one")

    def handle(self, *args: str, **options: Any) -> None:
        path = options["path"]
        if connection.vendor == "sqlite":
            if not connection.settings_dict["NAME"].exists():
                raise CommandError(f"There is no site in {settings.DATA_DIR}; check DATA_DIR.")
        elif not database.is_current():
            raise CommandError("The database is not of this version; use pg_dump, or `migrate`.")
        try:
            if path.is_dir():
                path /= f"zombiecinema-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
            if path.exists():
                raise CommandError(f"{path} exists already; name a new file, or a folder.")
            files.back_up(path)
        except files.BadBackup as problem:
            raise CommandError(problem) from None
        except (OSError, sqlite3.Error) as problem:
            reason = getattr(problem, "strerror", problem)
            raise CommandError(f"{path} can't be written: {reason}.") from None
        self.stdout.write(str(path))
