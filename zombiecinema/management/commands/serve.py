import errno
import logging
import os
import signal
import socket
from argparse import ArgumentParser
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError

from games.models import Game
from zombiecinema import environment, mailbox
from zombiecinema.celery import app
from zombiecinema.database import migrate
from zombiecinema.server import Server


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

        server = Server(web, mail)
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: server.stopping.set())
        server.start()
        self.announce(mail)
        server.stopping.wait()
        logging.disable()
        server.finish()
        self.stdout.write("Stopped.")
        self.stdout.flush()
        # A thread that waits on a stalled relay would otherwise hold up the exit.
        os._exit(server.failed)

    def announce(self, mail: socket.socket) -> None:
        host, port = mail.getsockname()[:2]
        lines = [f"Zombie Cinema is showing at {settings.SITE_URL}/"]
        if settings.LOCAL_MAILBOX:
            lines.append(f"Everyone's mail, sign-in codes too, lands at {mailbox.url()}")
        elif settings.MAIL_RELAY is None:
            lines.append("No mail can be sent or read, not even sign-in codes: set EMAIL_URL.")
        if not Game.objects.exists():
            button = ", as does a button on that page" if settings.LOCAL_MAILBOX else ""
            lines.append(f"There are no films yet. The command `demo` adds a sample{button}.")
        lines += [f"Replies are taken by SMTP on {host}, port {port}.", "Stop with Ctrl-C."]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def bind(host: str, port: int, flag: str) -> socket.socket:
    """Before anything else starts, so that a taken port costs nothing."""
    if not 0 <= port <= 65535:
        raise CommandError(f"{flag} must be a port from 1 to 65535.")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise CommandError(f"--host {host} is not an address of this machine.") from None
    except OSError as problem:
        if problem.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use; choose another with {flag}."
            ) from None
        reason = os.strerror(problem.errno or 0)
        raise CommandError(f"Can't listen on {host}, port {port}: {reason}.") from None


def check_broker() -> None:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except Exception as problem:
        raise CommandError(f"The Redis of REDIS_URL can't be reached ({problem}).") from None
