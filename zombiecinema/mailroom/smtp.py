"""The SMTP door. It takes mail for our own reply addresses, and relays nothing."""

import asyncio
import logging
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar

from aiosmtpd.smtp import SMTP, Envelope, Session
from django.conf import settings
from django.db import close_old_connections

from zombiecinema.celery import DATABASE_DOWN, first_line
from zombiecinema.mailroom import inbox, keys, outbox, sorting
from zombiecinema.mailroom.reading import Limit
from zombiecinema.mailroom.slimming import LARGEST_MESSAGE, slim

log = logging.getLogger(__name__)

T = TypeVar("T")

NULL_SENDER = "<>"
NOBODY_READS_THIS = "550 5.1.1 Nobody reads this address; please reply to a mail of your film."
TRY_LATER = "451 4.3.0 We could not store your message just now; please try again."
TOO_LARGE = "552 5.3.4 Your message is over 40 MB, or its text is over 10 MB."
NO_SUCH_KEY = "550 5.1.1 This reply address is unknown or revoked; please answer another mail."
LINE_END = b"\r\n"
END_OF_DATA = b"\r\n.\r\n"
SPOOL_IN_MEMORY = 2**18
MOST_CONNECTIONS = 200
# Of silence. aiosmtpd also allows no more than five minutes for one command or message.
IDLE_SECONDS = 60
HANGING_UP = b"421 4.4.2 This connection was idle for too long; please try again.\r\n"


class Upload:
    """Writes what follows DATA to a file, without its doubled dots and after one line end."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.done = asyncio.Event()
        # The end of DATA's own line lets a dot in the first line be seen like any other.
        self._undecided = LINE_END

    def feed(self, data: bytes) -> bytes:
        """Take bytes from the wire, and return those that come after the message."""
        data, end, rest = (self._undecided + data).partition(END_OF_DATA)
        if end:
            data += LINE_END
            self.done.set()
        else:
            length = next(n for n in range(4, -1, -1) if data.endswith(END_OF_DATA[:n]))
            data, self._undecided = data[: len(data) - length], END_OF_DATA[:length]
        if self.file.tell() <= LARGEST_MESSAGE + len(LINE_END):
            self.file.write(data.replace(LINE_END + b".", LINE_END))
        return rest


class LongLines(SMTP):
    """Takes lines of any length, and spools the message: aiosmtpd would keep it in memory."""

    upload: Upload | None = None

    async def smtp_DATA(self, arg: str) -> None:
        if arg or not (self.envelope and self.envelope.rcpt_tos):
            await super().smtp_DATA(arg)  # It refuses both.
            return
        envelope, self.envelope = self.envelope, Envelope()
        with SpooledTemporaryFile(SPOOL_IN_MEMORY) as file:
            upload = self.upload = Upload(file)
            await self.push("354 End data with <CR><LF>.<CR><LF>")
            await upload.done.wait()
            file.seek(len(LINE_END))
            status = await self.event_handler.take(file, envelope)
        await self.push(status)

    def data_received(self, data: Any) -> None:
        if self.upload and not self.upload.done.is_set():
            data = self.upload.feed(data)
        super().data_received(data)


class Callers:
    """The open connections. When there are too many, the one that is silent the longest goes."""

    def __init__(self) -> None:
        self._timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def heard(self, caller: asyncio.Transport) -> None:
        self.forget(caller)
        timer = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._hang_up, caller)
        self._timers[caller] = timer
        if len(self._timers) > MOST_CONNECTIONS:
            self._hang_up(next(iter(self._timers)))

    def forget(self, caller: asyncio.Transport) -> None:
        if timer := self._timers.pop(caller, None):
            timer.cancel()

    def _hang_up(self, caller: asyncio.Transport) -> None:
        self.forget(caller)
        caller.write(HANGING_UP)
        # `close` would wait for as long as the other side does not read.
        caller.abort()


class Watched(LongLines):
    """A connection that `Callers` may hang up on."""

    def __init__(self, door: "Door", callers: Callers) -> None:
        super().__init__(
            door, data_size_limit=LARGEST_MESSAGE, enable_SMTPUTF8=True, hostname=outbox.domain()
        )
        self.callers = callers

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.caller = transport
        self.callers.heard(transport)

    def data_received(self, data: Any) -> None:
        self.callers.heard(self.caller)
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self.callers.forget(self.caller)
        super().connection_lost(error)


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
            return NO_SUCH_KEY
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        """Take a message from a plain aiosmtpd server, which has it in memory."""
        return await self.take(BytesIO(envelope.original_content or b""), envelope)

    async def take(self, file: IO[bytes], envelope: Envelope) -> str:
        """Store a message if it is ours, and return the answer to its sender."""
        sender = "" if envelope.mail_from == NULL_SENDER else envelope.mail_from or ""
        message = await self._query(slim, file)
        if message.over is Limit.SIZE:
            return TOO_LARGE
        ours = await self._query(sorting.admit, message, envelope.rcpt_tos, sender)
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
    session = partial(Watched, Door(), Callers())

    async def serve() -> None:
        server = await asyncio.get_running_loop().create_server(session, sock=bound)
        await server.serve_forever()

    asyncio.run(serve())
