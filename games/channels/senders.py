"""The threads that talk to other services.

They are none of the worker's, so however many services stall, mail and clocks keep all of theirs.
"""

import logging
import threading

from django.db import connection

from games.channels import courier
from zombiecinema.celery import DATABASE_DOWN, first_line

log = logging.getLogger(__name__)

MOST_THREADS = 4

_room = threading.BoundedSemaphore(MOST_THREADS)


def start() -> None:
    """Starts a thread for each destination that is due, as far as there is room. Never waits."""
    while _room.acquire(blocking=False):
        started = False
        try:
            if (destination := courier.next_due()) is None:
                return
            threading.Thread(target=_send, args=[destination], name="sender", daemon=True).start()
            started = True
        finally:
            if not started:
                _room.release()


def _send(destination: courier.Destination | None) -> None:
    try:
        while destination:
            courier.deliver(destination)
            destination = courier.next_due()
    except DATABASE_DOWN as problem:
        log.warning("Push and chat must wait for the database (%s).", first_line(problem))
    except Exception:
        log.exception("A delivery failed, and is tried again when its lease ends.")
    finally:
        connection.close()
        _room.release()
