"""Tells our mail from anyone else's, for every door. What is not ours is never stored."""

import re
from base64 import b64decode
from collections.abc import Iterable
from datetime import datetime
from email.message import Message
from email.parser import BytesHeaderParser

from django.conf import settings

from zombiecinema.mailroom import inbox, keys, outbox
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import Unreadable, read

RECIPIENT_HEADERS = ("Delivered-To", "X-Original-To", "Envelope-To", "To", "Cc")
ADDRESS = re.compile(r"[^\s<>,;:\"]{1,64}@[\w.-]{1,255}")
UNKNOWN_SENDER = "unknown"
LONGEST_HEAD = 200_000
MOST_CANDIDATES = 50


def admit(
    raw: bytes,
    recipients: Iterable[str] = (),
    envelope_from: str | None = None,
    arrived_at: datetime | None = None,
) -> bool:
    """Store the message if it answers a mail of ours, or reports on one."""
    head = _head(raw)
    if envelope_from is None:
        envelope_from = str(head.get("Return-Path", UNKNOWN_SENDER)).strip(" <>")
    # "Reply to all" can name several of a player's keys; the first makes their words count once.
    key = _valid(map(keys.key_in, recipients or _recipients(head)))
    key = key or _by_content(raw, head, envelope_from)
    if key is not None:
        inbox.store(raw, key, envelope_from, arrived_at)
    return key is not None


def could_be_ours(raw_head: bytes) -> bool:
    """Judged by its header alone: whether a message is worth fetching."""
    return any(keys.key_in(address) is not None for address in _recipients(_head(raw_head)))


def _head(raw: bytes) -> Message:
    return BytesHeaderParser().parsebytes(
        inbox.END_OF_HEAD.split(raw[:LONGEST_HEAD], maxsplit=1)[0]
    )


def _recipients(head: Message) -> list[str]:
    values = (str(value) for name in RECIPIENT_HEADERS for value in head.get_all(name, []))
    return ADDRESS.findall(" ".join(values))


def _valid(candidates: Iterable[str | None]) -> str | None:
    found = [key.lower() for key in candidates if key][:MOST_CANDIDATES]
    return next((key for key in found if inbox.queue_for(key)), None)


def _by_content(raw: bytes, head: Message, envelope_from: str) -> str | None:
    """The key in the text, "" for a bounce of a mail of ours, or None.

    Reading a hostile message is slow, so a stranger's is only searched.
    """
    unwrapped = re.sub(rb"=\r?\n", b"", raw).decode("ascii", "replace")
    ids = re.findall(rf"<[\d.]{{1,80}}@{re.escape(outbox.domain())}>", unwrapped)[:MOST_CANDIDATES]
    named = OutgoingMail.objects.filter(message_id__in=ids)
    if settings.MAIL_PLUS_ADDRESSING:
        return "" if named.exists() and _is_bounce(raw, envelope_from) else None
    if key := _valid(keys.TAG.findall(unwrapped + _base64_text(unwrapped))):
        return key
    # Someone who deletes the quote deletes the key, but the mail that they answer still has it.
    for mail in named:
        if mail.message_id in str(head.get("In-Reply-To", "")):
            return _valid(keys.TAG.findall(mail.body()))
    return "" if named and _is_bounce(raw, envelope_from) else None


def _base64_text(message: str) -> str:
    """Whatever is base64 in a message, decoded well enough to find ASCII in it."""
    blocks = re.findall(r"(?:^[A-Za-z0-9+/]{4,}+={0,2}\r?\n)++", message, re.M)
    digits = (re.sub(r"[\s=]", "", block) for block in blocks)
    decoded = (b64decode(each + "A" * (-len(each) % 4)) for each in digits)
    return b" ".join(decoded).decode("ascii", "replace")


def _is_bounce(raw: bytes, envelope_from: str) -> bool:
    try:
        return read(raw, envelope_from=envelope_from).kind == "bounce"
    except Unreadable:
        return False
