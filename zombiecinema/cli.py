"""The entry point behind `manage.py` and the installed `zombiecinema` command."""

import os
import sys


def main() -> None:
    try:
        from django.core.management import execute_from_command_line
        from django.db import DatabaseError
    except ImportError:
        sys.exit("Django is not installed here: use `make run`, or .venv/bin/python after it.")
    from zombiecinema.environment import BadSetting

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zombiecinema.settings")
    if sys.argv[1:2] == ["readmail"]:
        # It changes nothing, so it must not leave a data folder with a fresh key behind.
        os.environ.setdefault("SECRET_KEY", "unused")
    try:
        execute_from_command_line(sys.argv)
    except BadSetting as problem:
        _fail(str(problem))
    except DatabaseError as problem:
        reason = str(problem).splitlines()[0]
        _fail(f"The database can't be used ({reason}); check DATABASE_URL and DATA_DIR.")
    except KeyboardInterrupt:
        sys.exit(130)


def _fail(sentence: str) -> None:
    print(sentence, file=sys.stderr)
    # This status tells a mail server to keep the message, and try again.
    sys.exit(os.EX_TEMPFAIL if sys.argv[1:2] == ["receive"] else 1)
