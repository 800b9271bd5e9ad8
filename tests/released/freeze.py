"""Freezes a database with all that a site can store: `python -m tests.released.freeze VERSION`.

Do it for each release that changes what is stored, and never change a folder that is there.
"""

import json
import lzma
import os
import sys
import tempfile
from datetime import UTC, datetime
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import django
import time_machine

HERE = Path(__file__).parent
FROZEN_AT = datetime(2027, 1, 4, 12, tzinfo=UTC)
PASSWORD = "a frozen password"
SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "zombiecinema.settings",
    "SECRET_KEY": "frozen",
    "CHAT_HOSTS": "chat.invalid",
    "PUSH_HOSTS": "push.invalid",
    **dict.fromkeys(["DATABASE_URL", "REDIS_URL", "EMAIL_URL", "IMAP_URL", "SITE_URL"], ""),
    **dict.fromkeys(["MAIL_ADDRESS", "MAIL_DAILY_BUDGET", "MAIL_PLUS_ADDRESSING"], ""),
    **dict.fromkeys(["MAIL_WEBHOOK_SECRET", "RATE_LIMITS", "SIGN_UP", "TRUSTED_PROXIES"], ""),
}


def area(name):
    return import_module(f"tests.released.stored.{name}")


def read(folder, name):
    """Returns what one of a release's JSON files holds, and nothing if it has no such file."""
    file = folder / f"{name}.json.xz"
    return json.loads(lzma.decompress(file.read_bytes())) if file.exists() else {}


def freeze(folder):
    from django.conf import settings
    from django.db import connection

    from tests.released import census, downloads, phases
    from zombiecinema.database import migrate

    settings.ALLOWED_HOSTS.append("testserver")
    names = [module.name for module in iter_modules([HERE / "stored"])]
    with time_machine.travel(FROZEN_AT, tick=False) as clock:
        migrate()
        phases.store(clock)
        kept = {name: area(name).store(clock) for name in names}
        phases.leave_mail_on_its_way(clock)
        parts = {"exports": downloads.films(), "accounts": downloads.accounts(), "kept": kept}
    if missing := census.missing():
        sys.exit(f"Nothing is stored of {', '.join(missing)}; add it in tests/released/stored/.")
    files = {
        f"{name}.json.xz": json.dumps(part, ensure_ascii=False, indent=1)
        for name, part in parts.items()
    }
    files["database.sql.xz"] = "".join(f"{line}\n" for line in connection.connection.iterdump())
    for path in map(str, (HERE.resolve().parent.parent, settings.DATA_DIR)):
        # A dump spells mails in hexadecimal.
        for spelled in (f"{path}/", f"{path}/".encode().hex().upper()):
            assert not any(spelled in text for text in files.values()), f"{path} is in the dump"
    folder.mkdir()
    for name, text in files.items():
        (folder / name).write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


if __name__ == "__main__":
    if (target := HERE / sys.argv[1]).exists():
        sys.exit(f"{target} is frozen already.")
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(SETTINGS, DATA_DIR=data)
        django.setup()
        freeze(target)
