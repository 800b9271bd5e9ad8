"""Hands what a sweep found to the workers, in a few messages however much there is.

Each lane works for a moment and then goes to the back of the queue, so sweeps and fresh replies
get their turn. Its lease keeps later sweeps from handing out the same work again.
"""

import logging
import time
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from django.db import connection

from zombiecinema.background.nudges import gathering, nudge
from zombiecinema.celery import DATABASE_DOWN, app
from zombiecinema.models import Lease

log = logging.getLogger(__name__)

Item = TypeVar("Item", int, str)

LANES = 4
TURN_SECONDS = 0.25


class Backlog(Generic[Item]):
    def __init__(self, name: str, work: Callable[[Item], None]) -> None:
        self.name = name
        self.work: Callable[[Item], None] = work
        self._found_some = False

        @app.task(name=name)
        def take_turn(items: list[Item], lane: str, holder: str) -> None:
            self.take_turn(items, Lease(lane, holder))

    def hand_out(self, find: Callable[[], Iterable[Item]]) -> None:
        # SQLite has one writer at a time, and more lanes would only keep the pages waiting.
        lanes = [f"{self.name}/{n}" for n in range(1 if connection.vendor == "sqlite" else LANES)]
        # Looking through a long backlog is work too, so not while every lane is on it.
        if self._found_some and Lease.all_held(lanes):
            return
        batches = defaultdict(list)
        for item in find():
            batches[lanes[zlib.crc32(str(item).encode()) % len(lanes)]].append(item)
        self._found_some = bool(batches)
        for lane, batch in batches.items():
            if lease := Lease.take(lane):
                nudge(self.name, batch, lease.name, lease.holder)

    def take_turn(self, items: list[Item], lease: Lease) -> None:
        end, left = time.monotonic() + TURN_SECONDS, deque(items)
        with gathering():
            self._try(left.popleft())
            while left and time.monotonic() < end:
                self._try(left.popleft())
        if not left:
            lease.release()
        elif lease.renew():
            nudge(self.name, list(left), lease.name, lease.holder)

    def _try(self, item: Item) -> None:
        try:
            self.work(item)
        except DATABASE_DOWN:
            raise
        except Exception:
            log.exception("%s failed on %s, and goes on with the rest.", self.name, item)
