import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from zombiecinema.backups import files


class Command(BaseCommand):
    help = "Replace the whole database with a backup. What was there is kept in DATA_DIR."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        try:
            kept = files.restore(options["file"])
        except files.BadBackup as problem:
            raise CommandError(problem) from None
        except (OSError, sqlite3.Error) as problem:
            raise CommandError(f"Nothing was restored: {problem}.") from None
        self.stdout.write(f"Restored {options['file']}.")
        if kept:
            self.stdout.write(f"What it replaced is kept as {kept}")
