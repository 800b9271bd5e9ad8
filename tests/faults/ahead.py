"""`manage.py` under a wall clock that is an hour fast, until SIGUSR1 sets it right."""

import signal
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import time_machine

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).parents[2])
    from zombiecinema.cli import main

    with time_machine.travel(datetime.now(UTC) + timedelta(hours=1)) as clock:
        signal.signal(signal.SIGUSR1, lambda *_: clock.shift(timedelta(hours=-1)))
        main()
