"""Asks a worker to look at once. A nudge only saves time: if it is lost, a sweep finds the work."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from django.db import transaction

from zombiecinema.celery import app

log = logging.getLogger(__name__)

BROKER_REST_SECONDS = 3.0

_broker_rests_until = 0.0
_gathered: ContextVar[set["Nudge"] | None] = ContextVar("gathered", default=None)


@dataclass(frozen=True)
class Nudge:
    task: str
    args: tuple[object, ...] = ()

    def __call__(self) -> None:
        """Sends the task. Never raises: what was committed must not be reported as an error."""
        global _broker_rests_until
        if (gathered := _gathered.get()) is not None:
            gathered.add(self)
            return
        if time.monotonic() < _broker_rests_until:
            return
        try:
            app.send_task(self.task, self.args, ignore_result=True)
        except Exception as problem:
            _broker_rests_until = time.monotonic() + BROKER_REST_SECONDS
            log.warning(
                "The broker did not take %s (%s); a sweep will see to it.", self.task, problem
            )


class _Unsent(threading.local):
    """The nudges that wait for this thread's commit. One that is rolled back is never sent."""

    def __init__(self) -> None:
        self.nudges: list[Nudge] = []


_unsent = _Unsent()


def nudge(task: str, *args: object) -> None:
    """Sends a task when the current transaction commits: once, however often it is asked for."""
    wanted, unsent = Nudge(task, args), _unsent.nudges
    if wanted not in unsent:
        unsent.append(wanted)

    def send_once() -> None:
        if wanted in unsent:
            unsent.remove(wanted)
            wanted()

    transaction.on_commit(send_once)


@contextmanager
def gathering() -> Iterator[set[Nudge]]:
    """Holds nudges until the end of the block, and then sends each once."""
    nudges: set[Nudge] = set()
    outer = _gathered.set(nudges)
    try:
        yield nudges
    finally:
        _gathered.reset(outer)
        for each in nudges:
            each()
