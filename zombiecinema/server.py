"""The whole site in one process: web server, Celery worker, beat and SMTP listener, as threads."""

import logging
import os
import socket
import threading
from collections.abc import Callable
from typing import Any

from celery.beat import Scheduler, Service
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from zombiecinema.celery import SWEEP_SECONDS, app
from zombiecinema.mailroom import smtp

log = logging.getLogger(__name__)

WEB_THREADS = 6
WORKER_THREADS = 5
SECONDS_TO_FINISH = 3
# Far above any post, so that one which is too long still comes back to its author.
LARGEST_REQUEST = 12 * 2**20


class Server:
    def __init__(self, web: socket.socket, mail: socket.socket) -> None:
        self.stopping = threading.Event()
        self.failed = False
        self._mail = mail
        self._web: Any = create_server(
            get_wsgi_application(),
            sockets=[web],
            threads=WEB_THREADS,
            max_request_body_size=LARGEST_REQUEST,
        )
        os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
        self._worker: Any = app.WorkController(
            pool_cls="threads",
            concurrency=WORKER_THREADS,
            # Unlimited, since the in-memory broker is slow to notice a free slot.
            prefetch_multiplier=0,
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
        )
        self._beat: Any = Service(app, max_interval=SWEEP_SECONDS, scheduler_cls=Scheduler)

    def start(self) -> None:
        self._run("worker", self._worker.start)
        self._run("beat", self._beat.start)
        self._run("SMTP listener", lambda: smtp.listen(self._mail))
        self._run("web server", self._web.run)

    def finish(self) -> None:
        """Let the work in hand end. Whatever is cut short rolls back, and is found again."""
        self._beat.stop()
        endings = [
            lambda: self._web.task_dispatcher.shutdown(timeout=SECONDS_TO_FINISH),
            self._worker.pool.stop,
        ]
        for ending in endings:
            thread = threading.Thread(target=ending, daemon=True)
            thread.start()
            thread.join(SECONDS_TO_FINISH)

    def _run(self, name: str, work: Callable[[], object]) -> None:
        def guarded() -> None:
            try:
                work()
            finally:
                # A site without one of its parts must not limp on, looking healthy.
                if not self.stopping.is_set():
                    log.error("The %s stopped, so the server stops too.", name)
                    self.failed = True
                    self.stopping.set()

        threading.Thread(target=guarded, name=name, daemon=True).start()
