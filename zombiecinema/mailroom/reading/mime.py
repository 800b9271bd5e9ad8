"""A raw message as a tree of parts. The `email` package splits it, within our limits."""

import codecs
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes
from email.message import Message
from itertools import count
from typing import Any, cast

from bs4.dammit import EncodingDetector

from zombiecinema.mailroom.reading import charsets, headers, transfer
from zombiecinema.mailroom.reading.limits import (
    MAX_BYTES,
    MAX_DEPTH,
    MAX_HEADER_BYTES,
    MAX_PARTS,
    MAX_RAW_LINES,
    Limit,
    Unreadable,
)


@dataclass(frozen=True, eq=False)
class Part:
    headers: headers.Headers
    type: str
    body: bytes = b""
    children: tuple["Part", ...] = ()

    def content(self) -> bytes:
        return transfer.decode(self.body, self.headers.keyword("content-transfer-encoding"))

    def text(self) -> str:
        content = self.content()
        charset = self.headers.parameter("content-type", "charset")
        if not charset and self.type == "text/html":
            charset = EncodingDetector.find_declared_encoding(content[:2000], is_html=True) or ""
        text = charsets.decode(content, charset).replace("\r\n", "\n")
        return re.sub("[\r\v\f\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))

    def walk(self, *, enclosed: bool = False) -> Iterator["Part"]:
        """This part and all below it; those of enclosed messages only on request."""
        yield self
        if enclosed or not self.type.startswith("message/"):
            for child in self.children:
                yield from child.walk(enclosed=enclosed)


class _Limited(Message):
    """A part that stops the parser as soon as the message is too deep or has too many parts."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.depth = 0
        self.numbers = count(1)

    def attach(self, payload: Any) -> None:
        payload.depth, payload.numbers = self.depth + 1, self.numbers
        if payload.depth > MAX_DEPTH:
            raise Unreadable(Limit.DEPTH)
        if next(self.numbers) > MAX_PARTS:
            raise Unreadable(Limit.PARTS)
        super().attach(payload)


def parse(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unreadable(Limit.SIZE)
    data = raw.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    if data.count(b"\n") + data.count(b"\r") > MAX_RAW_LINES:
        raise Unreadable(Limit.SIZE)
    message = message_from_bytes(data, _Limited, policy=headers.POLICY)
    fields = (field for part in message.walk() for field in part.raw_items())
    if sum(len(name) + len(value) for name, value in fields) > MAX_HEADER_BYTES:
        raise Unreadable(Limit.SIZE)
    return _part(message)


def _part(message: Message) -> Part:
    fields, kind = headers.Headers(message), message.get_content_type()
    if message.is_multipart():
        children = cast(list[Message], message.get_payload())
        return Part(fields, kind, children=tuple(map(_part, children)))
    # A multipart whose boundary never comes still has its words.
    kind = "text/plain" if kind.startswith("multipart/") else kind
    return Part(fields, kind, headers.body_of(message))
