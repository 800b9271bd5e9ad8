"""Mail in: stored once, then handed to the reader named in the settings."""

import hashlib
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from io import BytesIO

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from zombiecinema.background.nudges import nudge
from zombiecinema.celery import DATABASE_DOWN
from zombiecinema.mailroom.models import Cursor, IncomingMail, Probe
from zombiecinema.mailroom.reading import Limit
from zombiecinema.mailroom.slimming import LONGEST_HEAD, Slimmed, slim
from zombiecinema.models import Lease
from zombiecinema.selects import values

log = logging.getLogger(__name__)

# Without attachments. Reading takes some ten times a message's size in memory.
MOST_STORED_BYTES = 3_000_000
LARGE_BYTES = 100_000
LARGE_LEASE = timedelta(seconds=30)
END_OF_HEAD = re.compile(rb"\r?\n\r?\n")
MESSAGE_ID = re.compile(rb"^Message-ID:\s*(<[!-;=?-~]{1,250}>)", re.I | re.M)


def queue_for(key: str) -> str | None:
    """Where mail with this key waits its turn; None if the key opens nothing."""
    queue: str | None = import_string(settings.MAILROOM_QUEUE_FOR_KEY)(key)
    return queue or ("probes" if Probe.objects.filter(key=key).exists() else None)


def store(
    raw: bytes | Slimmed, key: str, envelope_from: str, arrived_at: datetime | None = None
) -> None:
    """Keep a message without its attachments, unless we have it already."""
    message = raw if isinstance(raw, Slimmed) else slim(BytesIO(raw))
    if len(message.raw) > MOST_STORED_BYTES:
        message = Slimmed(message.raw[:LONGEST_HEAD], Limit.SIZE)
    queue = queue_for(key) or ""
    IncomingMail.objects.get_or_create(
        fingerprint=_fingerprint(message.raw, key),
        defaults={
            "key": key,
            "queue": queue,
            "raw": message.raw,
            "reason": message.over or "",
            "envelope_from": envelope_from.encode(errors="replace").decode().replace("\0", ""),
            "arrived_at": arrived_at or timezone.now(),
        },
    )
    nudge("mailroom.read", queue)


def message_id(raw: bytes) -> str:
    """Found without parsing, so that even a message over the limits has one."""
    found = MESSAGE_ID.search(END_OF_HEAD.split(raw, maxsplit=1)[0])
    return found[1].decode() if found else ""


def _fingerprint(raw: bytes, key: str) -> str:
    if not (identity := message_id(raw).encode()):
        head, *body = END_OF_HEAD.split(raw, maxsplit=1)
        # Each delivery adds trace headers of its own, so they can't be part of it.
        identity = b"\n".join(re.findall(rb"^(?:From|Date):.*", head, re.I | re.M) + body)
    return hashlib.sha256(key.encode() + b"\n" + identity).hexdigest()


def unread() -> QuerySet[IncomingMail]:
    return IncomingMail.objects.filter(status=IncomingMail.Status.UNREAD)


def complete_until(now: datetime) -> datetime | None:
    """All mail that arrived by then is in the inbox. None if the mailbox was never read."""
    if not settings.MAIL_MAILBOX:
        return now
    polled: datetime | None = Cursor.objects.aggregate(at=Max("complete_until"))["at"]
    return polled and min(polled, now)


def may_hold_mail(queue: str, deadline: datetime) -> bool:
    """Whether a message that arrived in time could still be waiting to be read."""
    # In this order, since a poll stores its mail before it moves the cursor.
    if complete_until(deadline) != deadline:
        return True
    waiting = "SELECT 1 FROM mailroom_incomingmail WHERE status = 'unread' AND queue = %s"
    return bool(values(f"{waiting} AND arrived_at <= %s LIMIT 1", queue, deadline))


def claim(mail: IncomingMail, status: IncomingMail.Status, note: str = "") -> bool:
    """Mark a message as dealt with. False if another worker got there first."""
    return bool(unread().filter(pk=mail.pk).update(status=status, note=note, stranger=""))


def ignore(mail: IncomingMail, reason: str) -> bool:
    """Claim a message as no move, for one of `IncomingMail.Reason`."""
    row = unread().filter(pk=mail.pk)
    return bool(row.update(status=IncomingMail.Status.IGNORED, reason=reason, stranger=""))


def hold(mail: IncomingMail, stranger: str) -> bool:
    """Claim a message as waiting for its player to own up to the address that it came from."""
    row = unread().filter(pk=mail.pk)
    return bool(row.update(status=IncomingMail.Status.HELD, stranger=stranger))


@contextmanager
def _turn_for(mail: IncomingMail) -> Iterator[bool]:
    """Lets the whole site read one large message at a time. A sweep comes back for the others."""
    if len(mail.raw) < LARGE_BYTES:
        yield True
    elif lease := Lease.take("mailroom.large", LARGE_LEASE):
        try:
            yield unread().filter(pk=mail.pk).exists()
        finally:
            lease.release()
    else:
        yield False


def read_queue(queue: str) -> None:
    """The reader claims each message, in the same transaction as what the message does."""
    reader = import_string(settings.MAILROOM_READER)
    stumbled = None
    while mail := unread().filter(queue=queue).order_by("pk").first():
        try:
            with _turn_for(mail) as is_ours:
                if not is_ours:
                    return
                reader(mail)
        except DATABASE_DOWN:
            raise  # Not the message's fault: it stays unread for the next sweep.
        except Exception as problem:
            # Once may be another process, changing the film while this one read it unlocked.
            if stumbled == mail.pk:
                log.exception("Message %s could not be read, and is parked.", mail.pk)
                claim(mail, IncomingMail.Status.PARKED, repr(problem))
            stumbled = mail.pk
