"""Turns a raw incoming mail into what its sender newly wrote."""

import email
import email.policy
import re
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parseaddr
from typing import Literal

from zombiecinema.mailroom.reading.limits import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Limit, Unreadable

__all__ = [
    "MAX_BYTES",
    "MAX_DEPTH",
    "MAX_PARTS",
    "Bounce",
    "Limit",
    "Reading",
    "Unreadable",
    "is_marker",
    "read",
]


@dataclass(frozen=True)
class Bounce:
    permanent: bool
    message_ids: tuple[str, ...]
    recipient: str
    reason: str


@dataclass(frozen=True)
class Reading:
    kind: Literal["reply", "auto", "bounce"]
    text: str
    original: str
    sender: str
    sender_name: str
    message_id: str
    subject: str
    utc_offset: timedelta | None
    attachments: tuple[str, ...]
    bounce: Bounce | None


def is_marker(line: str) -> bool:
    return bool(re.fullmatch(r"[>\s]*== Zombie Cinema: .* ==\s*", line))


def read(raw: bytes, *, sent: str = "", envelope_from: str | None = None) -> Reading:
    if len(raw) > MAX_BYTES:
        raise Unreadable(Limit.SIZE)
    mail = email.message_from_bytes(raw, policy=email.policy.default)
    body = mail.get_body(("plain",))
    original = str(body.get_content()).replace("\r\n", "\n") if body else ""
    text = re.split(r"(?m)^(?:On .*wrote:$|[> ]*== Zombie Cinema:)", original)[0].strip()
    name, sender = parseaddr(str(mail["From"] or ""))
    automatic = envelope_from == "" or mail.get("Auto-Submitted", "no") != "no"
    return Reading(
        "auto" if automatic else "reply",
        text,
        original,
        sender.lower(),
        name,
        str(mail["Message-ID"] or ""),
        str(mail["Subject"] or ""),
        None,
        (),
        None,
    )
