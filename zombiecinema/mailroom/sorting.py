"""Tells our mail from anyone else's, for every door. What is not ours is never stored.

Reading a hostile message is slow, so one that shows no sign of being ours is only searched.
"""

import re
from base64 import b64decode
from collections.abc import Iterable
from datetime import datetime
from email.message import Message
from email.parser import BytesHeaderParser
from io import BytesIO

from django.conf import settings
from django.utils.module_loading import import_string

from zombiecinema.mailroom import inbox, keys, outbox
from zombiecinema.mailroom.models import OutgoingMail
from zombiecinema.mailroom.reading import Reading, Unreadable, read
from zombiecinema.mailroom.slimming import LONGEST_HEAD as LONGEST_HEAD
from zombiecinema.mailroom.slimming import Slimmed, slim

RECIPIENT_HEADERS = ("Delivered-To", "X-Original-To", "Envelope-To", "To", "Cc", "Resent-To")
ADDRESS = re.compile(r"[^\s<>,;:\"]{1,64}@[\w.-]{1,255}")
FORWARD = re.compile(r"\W{0,3}(?:fwd?|wg|tr|rv|enc|doorst)\s?:", re.I)
UNKNOWN_SENDER = "unknown"
MOST_CANDIDATES = 50


def admit(
    raw: bytes | Slimmed,
    recipients: Iterable[str] = (),
    envelope_from: str | None = None,
    arrived_at: datetime | None = None,
) -> bool:
    """Store the message if it answers a mail of ours, or reports on one."""
    message = raw if isinstance(raw, Slimmed) else slim(BytesIO(raw))
    head = _head(message.raw)
    if envelope_from is None:
        envelope_from = str(head.get("Return-Path", UNKNOWN_SENDER)).strip(" <>")
    addressed = [key for key in map(keys.key_in, recipients or _recipients(head)) if key]
    # "Reply to all" can name several of a player's keys; the first makes their words count once.
    key = _valid(addressed) or _by_content(message.raw, head, envelope_from, addressed)
    if key is not None:
        inbox.store(message, key, envelope_from, arrived_at)
    return key is not None


def could_be_ours(raw_head: bytes) -> bool:
    """Judged by its header alone: whether a message is worth fetching."""
    return any(keys.key_in(address) is not None for address in _recipients(_head(raw_head)))


def _by_content(raw: bytes, head: Message, envelope_from: str, dead: list[str]) -> str | None:
    """The key of a message whose address has no valid one, "" if it is ours without, or None."""
    text = re.sub(rb"=\r?\n", b"", raw).decode("ascii", "replace")
    text += _base64_text(text)
    quoted = _keys_in(text)
    named = OutgoingMail.objects.filter(message_id__in=_our_ids(text)).exists()
    if (named or _valid(quoted)) and _is_bounce(raw, envelope_from):
        return _valid(quoted) or ""

    parent = str(head.get("In-Reply-To", "")) or "".join(str(head["References"] or "").split()[-1:])
    answered = [key for each in _our_ids(parent) for key in _keys_of(each)]
    if dead:
        candidates = dead
    elif not settings.MAIL_PLUS_ADDRESSING:
        # Someone who deletes the quote deletes the key, but the mail that they answer still has it.
        candidates = quoted + answered
    elif parent and not FORWARD.match(str(head.get("Subject", ""))):
        # Sent to From instead of Reply-To. A forward is meant for the mailbox's owner.
        candidates = answered or quoted
    else:
        return None
    if key := _valid(candidates):
        return key
    # Its key was revoked, or lost in a restore. Only a player is told so.
    if (candidates or _our_ids(parent)) and _is_from_a_player(raw, envelope_from):
        return candidates[0] if candidates else ""
    return None


def _raw_head(raw: bytes) -> bytes:
    return inbox.END_OF_HEAD.split(raw[:LONGEST_HEAD], maxsplit=1)[0]


def _head(raw: bytes) -> Message:
    return BytesHeaderParser().parsebytes(_raw_head(raw))


def _recipients(head: Message) -> list[str]:
    values = (str(value) for name in RECIPIENT_HEADERS for value in head.get_all(name, []))
    return ADDRESS.findall(" ".join(values))


def _valid(candidates: list[str]) -> str | None:
    return next((key for key in candidates[:MOST_CANDIDATES] if inbox.queue_for(key)), None)


def _our_ids(text: str) -> list[str]:
    """What looks like a Message-ID of ours, whether or not we still know it."""
    return re.findall(rf"<[\d.]{{1,80}}@{re.escape(outbox.domain())}>", text)[:MOST_CANDIDATES]


def _keys_in(text: str) -> list[str]:
    if settings.MAIL_PLUS_ADDRESSING:
        local, domain = map(re.escape, settings.MAIL_ADDRESS.split("@"))
        found = re.findall(rf"{local}(?:\+|%2B)({keys.KEY})(?:@|%40){domain}", text, re.I)
    else:
        found = keys.TAG.findall(text)
    return list(dict.fromkeys(key.lower() for key in found))


def _keys_of(message_id: str) -> list[str]:
    """The key that went out with one of our mails."""
    if key := import_string(settings.MAILROOM_KEY_FOR_MAIL)(message_id):
        return [key]
    probe = OutgoingMail.objects.filter(message_id=message_id).first()
    return keys.TAG.findall(probe.body()) if probe else []


def _base64_text(message: str) -> str:
    """Whatever is base64 in a message, decoded well enough to find ASCII in it."""
    blocks = re.findall(r"(?>(?:^(?>[A-Za-z0-9+/]{4,})={0,2}\r?\n){1,2000})", message, re.M)
    digits = (re.sub(r"[\s=]", "", block) for block in blocks)
    decoded = (b64decode(each + "A" * (-len(each) % 4)) for each in digits)
    return b"".join(decoded).decode("ascii", "replace")


def _reading(raw: bytes, envelope_from: str) -> Reading | None:
    try:
        return read(raw, envelope_from=envelope_from)
    except Unreadable:
        return None


def _is_bounce(raw: bytes, envelope_from: str) -> bool:
    reading = _reading(raw, envelope_from)
    return reading is not None and reading.kind == "bounce"


def _is_from_a_player(raw: bytes, envelope_from: str) -> bool:
    reading = _reading(_raw_head(raw) + b"\n\n", envelope_from)
    is_player = import_string(settings.MAILROOM_IS_PLAYER)
    return reading is not None and reading.kind == "reply" and is_player(reading.sender)
