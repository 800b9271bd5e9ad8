"""What the long-running commands check before they start, each with its one sentence."""

import errno
import os
import socket
from argparse import ArgumentTypeError

from django.core.management.base import CommandError

from zombiecinema import database
from zombiecinema.celery import has_redis


def bind(host: str, port: int, flag: str) -> socket.socket:
    """Opens a listening socket, or says in one sentence why it can't."""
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


def count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise ArgumentTypeError("must be a number from 1 to 256")
    return int(text)


def check_shared_site() -> None:
    """Refuses to run a part by itself without a REDIS_URL and a migrated database."""
    if not has_redis():
        raise CommandError("Separate processes need REDIS_URL; without Redis, use `serve`.")
    if not database.is_current():
        raise CommandError("The database is not up to date; run `migrate` first.")
