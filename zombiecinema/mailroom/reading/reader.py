"""The reader's steps, in order."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from zombiecinema.mailroom.reading import automatic, body, bounces, headers, history, mime, wrapping
from zombiecinema.mailroom.reading.sent import Sent, words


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
    # What was left out of `text` as a signature, but might be story.
    trimmed: str = ""
    # The words are inside a signed or encrypted wrapper that we can't open.
    sealed: bool = False


def read(raw: bytes, *, sent: str = "", envelope_from: str | None = None) -> Reading:
    """Read one message, or raise `Unreadable` if it is over a limit.

    `sent` is the plain text of our mail that this one answers, when known.
    `envelope_from` is "" for the null sender and None when unknown.
    """
    mail = mime.parse(raw)
    text, original = _texts(mail, Sent(sent))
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


def _texts(mail: mime.Part, sent: Sent) -> tuple[str, str]:
    """The new text and the whole text, from the better of the body's renditions."""
    parties = headers.addresses(mail.headers, "from") + headers.addresses(mail.headers, "to")
    texts = [
        (wrapping.rejoin(history.new_lines(lines, sent, parties)), whole)
        for whole, lines in body.renditions(mail)
    ]
    rich, plain = texts[0], texts[-1]
    return plain if len(texts) > 1 and _disagree(rich[0], plain[0]) else rich


def _disagree(rich: str, plain: str) -> bool:
    """Whether the HTML is a stub, or its markup hid a reply that the plain text shows."""
    if not rich:
        return bool(plain)
    if len(plain) < 200 and "html" in plain.lower():
        return False  # "Please view this message as HTML."
    in_rich, in_plain = set(words(rich)), set(words(plain))
    return len(in_rich & in_plain) * 2 < min(len(in_rich), len(in_plain))
