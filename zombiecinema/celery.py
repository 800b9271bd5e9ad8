"""Celery does the work and the database is the truth: a lost task is found by the next sweep."""

import logging
import os
import socket
from typing import Any

from celery import Celery
from celery.app.task import Task
from celery.signals import setup_logging, task_prerun
from django.db import InterfaceError, OperationalError, close_old_connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zombiecinema.settings")

log = logging.getLogger(__name__)

SWEEP_SECONDS = 1
POLL_SECONDS = 5
# Clocks and the inbox never queue behind SMTP or IMAP.
QUEUES = GAMES_QUEUE, MAIL_QUEUE = "games", "mail"
DATABASE_DOWN = (OperationalError, InterfaceError)


class DatabaseTask(Task):  # type: ignore[type-arg]
    def __call__(self, *args: Any, **kwargs: Any) -> None:
        try:
            self.run(*args, **kwargs)
        except DATABASE_DOWN as problem:
            log.warning("%s must wait for the database (%s).", self.name, first_line(problem))


app = Celery("zombiecinema", task_cls="zombiecinema.celery:DatabaseTask")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_ignore_result=True,
    # Without these, publishing to a frozen Redis blocks a request for minutes.
    task_publish_retry=False,
    broker_transport_options={
        "polling_interval": 0.1,
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "max_retries": 0,
        # A worker only listens, and would never notice that the broker's host has gone.
        "socket_keepalive": True,
        "socket_keepalive_options": {
            getattr(socket, name): value
            for name, value in {"TCP_KEEPIDLE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}.items()
            if hasattr(socket, name)
        },
    },
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_default_queue=GAMES_QUEUE,
    task_queues={name: {"exchange": name, "routing_key": name} for name in QUEUES},
    task_routes={
        name: {"queue": MAIL_QUEUE} for name in ("mailroom.send", "mailroom.poll", "channels.send")
    },
    beat_scheduler="zombiecinema.background.beat:Scheduler",
    beat_schedule={
        "sweep": {"task": "games.sweep", "schedule": SWEEP_SECONDS},
        "poll": {"task": "mailroom.poll", "schedule": POLL_SECONDS},
        "channels": {"task": "channels.send", "schedule": 2.0},
        "readers": {"task": "games.readers", "schedule": 30.0},
        "tables": {"task": "games.tables", "schedule": 15.0},
        "purge": {"task": "mailroom.purge", "schedule": 3600.0},
        "leftovers": {"task": "site.purge", "schedule": 3600.0},
    },
    result_expires=None,
    worker_enable_remote_control=False,
    # Celery would otherwise connect to the database afresh for every task.
    CELERY_DB_REUSE_MAX=10_000,
)
app.autodiscover_tasks()


@setup_logging.connect
def keep_djangos_logging(**_: Any) -> None:
    """Keeps Celery from replacing our log handlers, which scrub reply keys, just by listening."""


@task_prerun.connect
def drop_a_dead_connection(**_: Any) -> None:
    close_old_connections()


def has_redis() -> bool:
    return str(app.conf.broker_url).startswith("redis")


def queue_length(queue: str) -> int:
    """Counts a queue's waiting tasks. Raises whatever the broker's client does when it is down."""
    pool: Any = app.pool
    with pool.acquire(block=True) as broker:
        return int(broker.default_channel.queue_declare(queue).message_count)


def first_line(problem: BaseException) -> str:
    return str(problem).strip().partition("\n")[0]
