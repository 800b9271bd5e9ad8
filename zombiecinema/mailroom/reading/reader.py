"""The reader's steps, in order."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal, NamedTuple

from zombiecinema.mailroom.reading import (
    armour,
    automatic,
    body,
    bounces,
    headers,
    history,
    mime,
    wrapping,
)
from zombiecinema.mailroom.reading.endings import Ending
from zombiecinema.mailroom.reading.sent import Sent, words
from zombiecinema.mailroom.reading.signatures import Cuts
from zombiecinema.mailroom.reading.writer import Writer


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
    # How this mail ended, for `Writer.endings` when their next one is read.
    ending: Ending = ()


class _Rendition(NamedTuple):
    text: str
    original: str
    cuts: Cuts


def read(
    raw: bytes, *, sent: str = "", envelope_from: str | None = None, writer: Writer | None = None
) -> Reading:
    """Read one message, or raise `Unreadable` if it is over a limit.

    `sent` is the plain text of our mail that this one answers, when known.
    `envelope_from` is "" for the null sender and None when unknown.
    `writer` is what we know of the sender beyond their From line.
    """
    mail = mime.parse(raw)
    name, sender = headers.sender(mail.headers)
    writer = writer or Writer()
    if sender:
        writer = replace(writer, names=(name, *writer.names), addresses=(sender, *writer.addresses))
    text, original, cuts = _best_rendition(mail, Sent(sent), writer)
    sealed = not text and armour.is_sealed(mail, original)
    subject = headers.decoded(mail.headers.first("subject"))
    kind: Literal["reply", "auto", "bounce"] = "reply"
    if automatic.is_bounce(mail, subject, envelope_from):
        kind = "bounce"
    elif automatic.is_automatic(mail, subject, text, envelope_from) or automatic.is_away_notice(
        subject, original
    ):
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
        attachments=() if sealed else body.attachments(mail),
        bounce=bounces.report(mail, original) if kind == "bounce" else None,
        trimmed="\n".join(cuts.doubtful),
        sealed=sealed,
        ending=cuts.ending,
    )


def _best_rendition(mail: mime.Part, sent: Sent, writer: Writer) -> _Rendition:
    """The body as HTML, or as plain text where that is the better of the two."""
    parties = headers.addresses(mail.headers, "from") + headers.addresses(mail.headers, "to")
    found = []
    for whole, lines in body.renditions(mail):
        cuts = Cuts()
        new = history.new_lines(armour.removed(lines), sent, parties, writer, cuts)
        found.append(_Rendition(wrapping.rejoin(new), whole, cuts))
    rich, plain = found[0], found[-1]
    return plain if len(found) > 1 and _disagree(rich.text, plain.text) else rich


def _disagree(rich: str, plain: str) -> bool:
    """Whether the HTML is a stub, or its markup hid a reply that the plain text shows."""
    if not rich:
        return bool(plain)
    if len(plain) < 200 and "html" in plain.lower():
        return False  # "Please view this message as HTML."
    in_rich, in_plain = set(words(rich)), set(words(plain))
    return len(in_rich & in_plain) * 2 < min(len(in_rich), len(in_plain))
