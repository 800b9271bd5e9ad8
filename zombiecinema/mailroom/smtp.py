"""The SMTP door. It takes mail for our own reply addresses, and relays nothing."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import close_old_connections

from zombiecinema.celery import DATABASE_DOWN, first_line
from zombiecinema.mailroom import inbox, keys, outbox, sorting
from zombiecinema.mailroom.reading import MAX_BYTES

log = logging.getLogger(__name__)

T = TypeVar("T")

NULL_SENDER = "<>"
NOBODY_READS_THIS = "550 5.1.1 Nobody reads this address; please reply to a mail of your film."
TRY_LATER = "451 4.3.0 We could not store your message just now; please try again."


class LongLines(SMTP):
    # Some clients send a paragraph as one line, which would otherwise be refused for good.
    line_length_limit = MAX_BYTES


class Door:
    def __init__(self) -> None:
        self._database = ThreadPoolExecutor(2, "smtp")

    async def handle_RCPT(
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        key = keys.key_in(address)
        if key is None:
            return "550 5.1.1 There is no such address here."
        # Only bounces come to the plain address; anyone else must learn that nobody reads it.
        if not key and settings.MAIL_PLUS_ADDRESSING and envelope.mail_from != NULL_SENDER:
            return NOBODY_READS_THIS
        if key and await self._query(inbox.queue_for, key) is None:
            return "550 5.1.1 This reply address is unknown, or no longer yours to use."
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        sender = "" if envelope.mail_from == NULL_SENDER else envelope.mail_from or ""
        ours = await self._query(
            sorting.admit, envelope.original_content, envelope.rcpt_tos, sender
        )
        # Refusing a bounce would only make another.
        return "250 OK" if ours or not sender else NOBODY_READS_THIS

    async def handle_exception(self, error: Exception) -> str:
        """A temporary failure, so that the sending server keeps the message."""
        if isinstance(error, DATABASE_DOWN):
            log.warning("A message must wait for the database (%s).", first_line(error))
        else:
            log.error("The SMTP listener failed.", exc_info=error)
        return TRY_LATER

    async def _query(self, function: Callable[..., T], *args: object) -> T:
        def run() -> T:
            close_old_connections()
            return function(*args)

        return await asyncio.get_running_loop().run_in_executor(self._database, run)


def listen(bound: socket.socket) -> None:
    """Answer on the socket until the process ends."""
    door = Door()

    def session() -> SMTP:
        return LongLines(
            door, data_size_limit=MAX_BYTES, enable_SMTPUTF8=True, hostname=outbox.domain()
        )

    async def serve() -> None:
        server = await asyncio.get_running_loop().create_server(session, sock=bound)
        await server.serve_forever()

    asyncio.run(serve())
