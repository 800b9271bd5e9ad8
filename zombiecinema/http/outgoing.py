"""Posts to an address that a user gave us.

With the standard library's plainest client, which follows no redirect and logs nothing.
"""

import socket
import ssl
import threading
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException, HTTPSConnection

from zombiecinema.http import destinations

SECONDS = 5.0


class Unlisted(Exception):
    """The address is not https, or its host is not on the list."""


class Unreachable(Exception):
    """No answer came. Its text is only the kind of error, since others may quote the address."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: Message


def post(address: str, hosts: Iterable[str], body: bytes, headers: Mapping[str, str]) -> Answer:
    """Returns the answer's status and headers. Its body is never read."""
    parts = destinations.ADDRESS.fullmatch(address)
    if not (parts and destinations.is_listed(address, hosts)):
        raise Unlisted
    port, context = int(parts["port"] or 443), ssl.create_default_context()
    try:
        with closing(HTTPSConnection(parts["host"], port, timeout=SECONDS, context=context)) as to:
            to.connect()
            # The timeout is for each read, so an answer that trickles in would never meet it.
            cutter = threading.Timer(SECONDS, _hang_up, [to.sock])
            cutter.start()
            try:
                to.request("POST", parts["target"], body, {"User-Agent": "ZombieCinema", **headers})
                with to.getresponse() as response:
                    return Answer(response.status, response.headers)
            finally:
                cutter.cancel()
    except (OSError, HTTPException, UnicodeError) as problem:
        raise Unreachable(type(problem).__name__) from None


def _hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)
