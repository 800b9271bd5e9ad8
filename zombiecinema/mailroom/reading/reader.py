"""The reader's steps, in order."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from zombiecinema.mailroom.reading import automatic, body, bounces, headers, history, mime, wrapping
from zombiecinema.mailroom.reading.sent import Sent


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
    bounce: bounces.Bounce | None


def read(raw: bytes, *, sent: str = "", envelope_from: str | None = None) -> Reading:
    """Read one message, or raise `Unreadable` if it is over a limit.

    `sent` is the plain text of our mail that this one answers, when known.
    `envelope_from` is "" for the null sender and None when unknown.
    """
    mail = mime.parse(raw)
    text, original = _words(mail, Sent(sent))
    name, sender = headers.sender(mail.headers)
    subject = headers.decoded(mail.headers.first("subject"))
    kind: Literal["reply", "auto", "bounce"] = "reply"
    if automatic.is_bounce(mail, subject, envelope_from):
        kind = "bounce"
    elif automatic.is_automatic(mail, subject, text, envelope_from):
        kind = "auto"
    return Reading(
        kind=kind,
        text=text,
        original=original,
        sender=sender,
        sender_name=name,
        message_id=headers.message_id(mail.headers),
        subject=subject,
        utc_offset=headers.utc_offset(mail.headers),
        attachments=body.attachments(mail),
        bounce=bounces.report(mail, original) if kind == "bounce" else None,
    )


def _words(mail: mime.Part, sent: Sent) -> tuple[str, str]:
    """The new text and the whole text, from the first rendition that says anything new."""
    parties = headers.addresses(mail.headers, "from") + headers.addresses(mail.headers, "to")
    original = ""
    for whole, lines in body.renditions(mail):
        if text := wrapping.rejoin(history.new_lines(lines, sent, parties)):
            return text, whole
        original = original or whole
    return "", original
