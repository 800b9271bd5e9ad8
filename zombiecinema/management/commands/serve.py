import socket
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.urls import reverse

from games.models import Game
from zombiecinema import environment, mailbox
from zombiecinema.celery import GAMES_QUEUE, QUEUES, queue_length
from zombiecinema.database import migrate
from zombiecinema.management import server
from zombiecinema.management.starting import bind
from zombiecinema.models import Pulse

WORKER_THREADS = 5


class Command(BaseCommand):
    help = "Run the whole site: web server, Celery worker, beat and SMTP listener."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--smtp-port", type=int, default=8025)
        parser.add_argument("--host", default="127.0.0.1")

    def handle(self, *args: str, **options: Any) -> None:
        web = bind(options["host"], options["port"], "--port")
        mail = bind(options["host"], options["smtp_port"], "--smtp-port")
        host, port = web.getsockname()[:2]
        if not environment.variable("SITE_URL"):
            reachable = "127.0.0.1" if host in ("0.0.0.0", "::") else host
            settings.SITE_URL = f"http://{f'[{host}]' if ':' in reachable else reachable}:{port}"
            settings.ALLOWED_HOSTS.append(urlsplit(settings.SITE_URL).hostname or "")
        hosts = (host, urlsplit(settings.SITE_URL).hostname or "")
        if settings.MAIL_RELAY is None and all(map(environment.is_loopback, hosts)):
            settings.LOCAL_MAILBOX = mail.getsockname()[:2]
        check_broker()
        migrate()
        # Here the doors are open whenever the sweep runs, so no other process is waited for.
        Pulse.objects.all().delete()
        server.Server(
            server.beat(),
            server.web(web),
            server.listener(mail),
            server.worker(QUEUES, WORKER_THREADS),
        ).run(announcement(mail))


def announcement(mail: socket.socket) -> str:
    host, port = mail.getsockname()[:2]
    lines = [f"Zombie Cinema is showing at {settings.SITE_URL}/"]
    if settings.LOCAL_MAILBOX:
        lines.append(f"Everyone's mail, sign-in codes too, lands at {mailbox.url()}")
    elif settings.MAIL_RELAY is None:
        lines.append("No mail can be sent or read, not even sign-in codes: set EMAIL_URL.")
    lines.append(f"Learn the game alone in ten minutes at {settings.SITE_URL}{reverse('practice')}")
    if not Game.objects.filter(practice=False).exists():
        button = ", as does a button on that page" if settings.LOCAL_MAILBOX else ""
        lines.append(f"There are no films yet. The command `demo` adds a sample{button}.")
    lines += [f"Replies are taken by SMTP on {host}, port {port}.", "Stop with Ctrl-C."]
    return "\n".join(lines)


def check_broker() -> None:
    try:
        queue_length(GAMES_QUEUE)
    except Exception as problem:
        raise CommandError(f"The Redis of REDIS_URL can't be reached ({problem}).") from None
