"""Workers can run while players are shut out. That is an outage too, so the doors report in."""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import close_old_connections
from django.utils import timezone

from zombiecinema.celery import DATABASE_DOWN, SWEEP_SECONDS, first_line
from zombiecinema.models import Lease, Pulse

log = logging.getLogger(__name__)

SILENCE = timedelta(seconds=30)


def keep(part: Pulse.Part) -> None:
    """Stores this part's pulse every second, for as long as the process lives."""

    def report() -> None:
        while True:
            try:
                close_old_connections()
                Pulse(part, timezone.now()).save()
            except Exception as problem:
                # The other parts say often enough that the database is down.
                if not isinstance(problem, DATABASE_DOWN):
                    log.warning("The pulse was not stored (%s).", first_line(problem))
            time.sleep(SWEEP_SECONDS)

    threading.Thread(target=report, name="pulse", daemon=True).start()


def all_open_at() -> datetime:
    """The latest time at which every door was open."""
    now = timezone.now()
    oldest = min(Pulse.objects.all(), key=lambda pulse: pulse.at, default=None)
    if oldest is None:
        return now
    if now - oldest.at > SILENCE and Lease.take("warning", timedelta(minutes=5)):
        log.warning("`%s` is not running, so deadlines wait; see `doctor`.", oldest.part)
    return min(now, oldest.at)
