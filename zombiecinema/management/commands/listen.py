from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from zombiecinema.background import pulse
from zombiecinema.management import server
from zombiecinema.management.starting import bind, check_shared_site
from zombiecinema.models import Pulse


class Command(BaseCommand):
    help = "Run the SMTP listener, which takes players' replies."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", "--smtp-port", type=int, default=8025)
        parser.add_argument("--host", default="127.0.0.1")

    def handle(self, *args: str, **options: Any) -> None:
        bound = bind(options["host"], options["port"], "--port")
        check_shared_site()
        pulse.keep(Pulse.Part.LISTEN)
        host, port = bound.getsockname()[:2]
        server.Server(server.listener(bound)).run(
            f"Replies are taken by SMTP on {host}, port {port}."
        )
