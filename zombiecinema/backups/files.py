"""A backup is one SQLite file, whichever database it was taken from or is restored into."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Max
from django.utils import timezone

from games.models import Game
from zombiecinema import database
from zombiecinema.backups import rows
from zombiecinema.models import Pulse

COPY = "copy"
LOCK_SECONDS = 60


class BadBackup(Exception):
    pass


def back_up(path: Path) -> None:
    """Writes a backup, which appears complete or not at all, and only its owner can read."""
    with _scratch(path.parent) as draft:
        if connection.vendor == "sqlite":
            _copy_pages(_live_file(), draft)
        else:
            with _opened(draft):
                rows.copy(DEFAULT_DB_ALIAS, COPY)
        with closing(sqlite3.connect(draft)) as finished:
            finished.execute("PRAGMA journal_mode=DELETE")
        _check(draft, "The copy")
        draft.chmod(0o600)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def restore(path: Path) -> Path | None:
    """Replaces the database with a backup. Returns where the old data is kept, if there was any."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _scratch(settings.DATA_DIR) as draft:
        _check(path, str(path))
        _copy_pages(path, draft)
        kept, edits = _keep_what_is_there()
        with _opened(draft):
            # Running servers remember parts of pages by this count, so it must never repeat.
            Game.objects.using(COPY).update(edits=F("edits") + edits + 1)
            # It may have been taken on a site of other processes.
            Pulse.objects.using(COPY).all().delete()
            if connection.vendor != "sqlite":
                database.migrate()
                rows.copy(COPY, DEFAULT_DB_ALIAS)
                return kept
        _copy_pages(draft, _live_file())
    return kept


def _keep_what_is_there() -> tuple[Path | None, int]:
    kept = settings.DATA_DIR / f"before-restore-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"
    try:
        if Game._meta.db_table not in connection.introspection.table_names():
            return None, 0
        edits = Game.objects.aggregate(most=Max("edits"))["most"] or 0
        back_up(kept)
    except (DatabaseError, sqlite3.DatabaseError, BadBackup) as problem:
        busy = isinstance(problem.__cause__ or problem, sqlite3.OperationalError)
        if connection.vendor != "sqlite" or busy:
            raise
        # The live file is damaged, which is what backups are for.
        connection.close()
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{_live_file()}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
        return kept, 0
    return kept, edits


def _live_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copy_pages(source: Path, target: Path) -> None:
    """Copies one moment of a SQLite file to another, in one transaction."""
    with (
        closing(_existing(source)) as reader,
        closing(sqlite3.connect(target, timeout=LOCK_SECONDS)) as writer,
    ):
        reader.backup(writer)


def _existing(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, timeout=LOCK_SECONDS)


def _check(path: Path, name: str) -> None:
    if not path.is_file():
        raise BadBackup(f"There is no file {path}.")
    try:
        with closing(_existing(path)) as file:
            sound = file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            applied = set(file.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.DatabaseError:
        sound, applied = False, set()
    if not sound or ("games", "0001_initial") not in applied:
        raise BadBackup(f"{name} is damaged, or is no backup of Zombie Cinema.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise BadBackup(f"{name} is from a newer version of Zombie Cinema; upgrade first.")


@contextmanager
def _scratch(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=folder) as scratch:
        yield Path(scratch, "draft.sqlite3")


@contextmanager
def _opened(path: Path) -> Iterator[None]:
    """Opens a SQLite file as the database `COPY`, migrated to this version's tables."""
    config = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[COPY] = connections.configure_settings(config)[DEFAULT_DB_ALIAS]
    try:
        call_command("migrate", database=COPY, verbosity=0, interactive=False, skip_checks=True)
        yield
    finally:
        connections[COPY].close()
        del connections[COPY], connections.settings[COPY]
