"""Celery does the work and the database is the truth: a lost task is found by the next sweep."""

import logging
import os
import time
from typing import Any

from celery import Celery
from celery.signals import setup_logging
from django.db import transaction

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zombiecinema.settings")

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1
POLL_SECONDS = 5
BROKER_REST_SECONDS = 5.0

app = Celery("zombiecinema")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_ignore_result=True,
    # Without these, publishing to a frozen Redis blocks a request for minutes.
    task_publish_retry=False,
    broker_transport_options={
        "polling_interval": 0.1,
        "socket_timeout": 1,
        "socket_connect_timeout": 1,
        "max_retries": 0,
    },
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_queues={"celery": {}, "mail": {}},
    task_routes={"mailroom.send": {"queue": "mail"}, "mailroom.poll": {"queue": "mail"}},
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "games": {"task": "games.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 60}},
        "mail": {"task": "mailroom.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 60}},
        "poll": {"task": "mailroom.poll", "schedule": POLL_SECONDS, "options": {"expires": 60}},
        "purge": {"task": "mailroom.purge", "schedule": 3600.0},
    },
    worker_enable_remote_control=False,
)
app.autodiscover_tasks()

_broker_rests_until = 0.0


@setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """With a receiver here, Celery leaves our handlers alone, and they scrub reply keys."""


def nudge(task: str, *args: int | str) -> None:
    """Ask a worker to look now, once the current transaction has committed."""
    transaction.on_commit(lambda: _publish(task, args), robust=True)


def _publish(task: str, args: tuple[int | str, ...]) -> None:
    global _broker_rests_until
    if time.monotonic() < _broker_rests_until:
        return
    try:
        app.send_task(task, args, ignore_result=True)
    except Exception as problem:
        _broker_rests_until = time.monotonic() + BROKER_REST_SECONDS
        log.warning("The broker did not take %s (%s); the sweep will see to it.", task, problem)
