"""Beat keeps no state, outlasts the broker, and does not fill it while the workers are down."""

import time
from contextlib import suppress
from typing import Any

from celery import beat
from django.conf import settings

from zombiecinema.background.nudges import Nudge
from zombiecinema.celery import queue_length

LONGEST_QUEUE = 500


class Scheduler(beat.Scheduler):
    # Celery's own would connect here, and beat would end if it could not.
    producer = None  # type: ignore[assignment]

    def setup_schedule(self) -> None:
        super().setup_schedule()
        if not settings.MAIL_MAILBOX:
            del self.schedule["poll"]
        self._last_runs = dict.fromkeys(self.schedule, time.monotonic())

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Sends what is due, and returns the seconds to the next. Celery's goes by the wall clock,
        and would send nothing for as long as that was set back.
        """
        waits = []
        for name, entry in self.schedule.items():
            every = self.app.conf.beat_schedule[name]["schedule"]
            if time.monotonic() >= self._last_runs[name] + every:
                self._last_runs[name] = time.monotonic()
                self.apply_entry(entry)
            waits.append(self._last_runs[name] + every)
        return max(0.0, float(min(waits)) - time.monotonic())

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        # If the broker is down, the nudge will say so.
        with suppress(Exception):
            queue = self.app.amqp.router.route({}, entry.task)["queue"]
            if queue_length(queue.name) > LONGEST_QUEUE:
                return
        Nudge(entry.task)()
