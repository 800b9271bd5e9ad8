"""The command that starts a film on this very server, from any folder of a second terminal."""

import os
import shlex
import sys
from pathlib import Path

from django.conf import settings

FILM = ["--title", "Last Orders", "a@example.com", "b@example.com", "c@example.com"]


def newgame_command() -> str:
    program = Path(sys.executable).with_name("zombiecinema")
    if settings.IN_CHECKOUT:
        program = settings.PACKAGE_DIR.parent / "manage.py"
    # A `.env` file, and a relative DATA_DIR, are found from the server's own folder.
    folder = f"cd {shlex.quote(str(Path.cwd()))}"
    names = [name for name in ("DATA_DIR", "DATABASE_URL") if os.environ.get(name)]
    variables = [f"{name}={shlex.quote(os.environ[name])}" for name in names]
    command = shlex.join([sys.executable, str(program), "newgame", *FILM])
    return " ".join([folder, "&&", *variables, command])
