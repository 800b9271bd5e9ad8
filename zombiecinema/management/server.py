"""Runs parts of the site as threads of one process: all of them for `serve`, else one each."""

import ctypes
import gc
import logging
import os
import platform
import resource
import signal
import socket
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from celery.beat import Service
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from zombiecinema.celery import SWEEP_SECONDS, app, has_redis
from zombiecinema.mailroom import smtp

log = logging.getLogger(__name__)

# Most are for readers who wait for a long film's book.
WEB_THREADS = 20
# A browser may keep a few connections open for one tab.
MOST_CONNECTIONS = 4000
IDLE_SECONDS = 60
# For the SMTP door, the database and mail servers.
OTHER_FILES = smtp.MOST_CONNECTIONS + 300
# Python's 5 ms let one thread that computes slow each query of every other by as much.
SWITCH_SECONDS = 0.001
# A page or a letter makes thousands that are soon gone. Python's default is 700.
OBJECTS_BETWEEN_COLLECTIONS = 20_000
SECONDS_TO_FINISH = 3
# The broker in memory wakes nobody, and a reply passes through it three times.
POLLING_SECONDS = 0.03
# From malloc.h.
M_ARENA_MAX = -8
LARGEST_REQUEST = settings.DATA_UPLOAD_MAX_MEMORY_SIZE


@dataclass(frozen=True)
class Part:
    name: str
    run: Callable[[], object]
    # Lets the work in hand end. Whatever is cut short rolls back, and is found again.
    finish: Callable[[], object] = lambda: None


def web(bound: socket.socket) -> Part:
    settings.WEB_THREADS = WEB_THREADS
    # Before waitress starts its threads.
    _share_free_memory()
    server: Any = create_server(
        get_wsgi_application(),
        sockets=[bound],
        threads=WEB_THREADS,
        connection_limit=max(100, _allow_files(MOST_CONNECTIONS + OTHER_FILES) - OTHER_FILES),
        channel_timeout=IDLE_SECONDS,
        # select() fails once any socket's number is over 1,023.
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        # Which proxies to believe is decided in the site itself, the same under gunicorn.
        clear_untrusted_proxy_headers=False,
    )
    return Part(
        "web server", server.run, lambda: server.task_dispatcher.shutdown(timeout=SECONDS_TO_FINISH)
    )


def _allow_files(wanted: int) -> int:
    """Raises the limit on open files, often 1,024, as far as it may. Returns how many it got."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


def worker(queues: Sequence[str], threads: int) -> Part:
    os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
    if not has_redis():
        app.conf.broker_transport_options["polling_interval"] = POLLING_SECONDS
    controller: Any = app.WorkController(
        queues=list(queues),
        pool_cls="threads",
        concurrency=threads,
        # Unlimited, since a worker of threads is slow to notice a free slot.
        prefetch_multiplier=0,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    return Part("worker", controller.start, lambda: controller.pool.stop())


def beat() -> Part:
    service: Any = Service(app, max_interval=SWEEP_SECONDS, scheduler_cls=app.conf.beat_scheduler)
    return Part("beat", service.start, service.stop)


def listener(bound: socket.socket) -> Part:
    return Part("SMTP listener", lambda: smtp.listen(bound))


def _share_free_memory() -> None:
    """Stops glibc from keeping a heap for each thread, each as large as its largest job was."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


class Server:
    def __init__(self, *parts: Part) -> None:
        self._parts = parts
        self._stopping = threading.Event()
        self._failed = False

    def run(self, announcement: str) -> NoReturn:
        """Runs the parts until SIGINT or SIGTERM, or until one fails, and then ends the process."""
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: self._stopping.set())
        # What is loaded by now stays, and the collector need not walk it again and again.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        sys.setswitchinterval(SWITCH_SECONDS)
        for part in self._parts:
            threading.Thread(target=self._guard, args=[part], name=part.name, daemon=True).start()
        print(announcement, flush=True)
        self._stopping.wait()
        logging.disable()
        for part in self._parts:
            ending = threading.Thread(target=part.finish, daemon=True)
            ending.start()
            ending.join(SECONDS_TO_FINISH)
        print("Stopped.", flush=True)
        sys.stderr.flush()
        # A thread that waits on a stalled relay would otherwise hold up the exit.
        os._exit(self._failed)

    def _guard(self, part: Part) -> None:
        try:
            part.run()
        finally:
            # A site without one of its parts must not limp on, looking healthy.
            if not self._stopping.is_set():
                log.error("The %s stopped, so this process stops too.", part.name)
                self._failed = True
                self._stopping.set()
