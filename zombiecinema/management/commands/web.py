import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand
from django.db import connections
from django.urls import get_resolver
from gunicorn.app.base import BaseApplication

from zombiecinema.background import pulse
from zombiecinema.management.starting import bind, check_shared_site, count
from zombiecinema.models import Pulse


class Gunicorn(BaseApplication):
    def __init__(self, **config: object) -> None:
        self.config = config
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.config.items():
            # Not every release of gunicorn has every setting.
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> Any:
        from zombiecinema.wsgi import application

        get_resolver().url_patterns  # noqa: B018 (loads the views once, before the fork)
        return application


class Command(BaseCommand):
    help = "Run the web pages under gunicorn."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--workers", type=count, default=min(os.cpu_count() or 1, 4))
        parser.add_argument("--threads", type=count, default=4)

    def handle(self, *args: str, **options: Any) -> None:
        bound = bind(options["host"], options["port"], "--port")
        check_shared_site()
        connections.close_all()
        settings.WEB_THREADS = options["threads"]
        host, port = bound.getsockname()[:2]
        print(f"Pages are served on {host}, port {port}.", flush=True)
        Gunicorn(
            bind=f"fd://{bound.detach()}",
            workers=options["workers"],
            threads=options["threads"],
            worker_class="gthread",
            preload_app=True,
            graceful_timeout=10,
            loglevel="warning",
            control_socket_disable=True,
            # Which proxies to believe is decided in the site itself, the same under waitress.
            secure_scheme_headers={},
            post_worker_init=lambda worker: pulse.keep(Pulse.Part.WEB),
        ).run()
