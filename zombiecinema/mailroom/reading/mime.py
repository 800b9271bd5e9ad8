"""A raw message as a tree of parts. The limits are enforced while it is split."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from zombiecinema.mailroom.reading import charsets, headers, transfer
from zombiecinema.mailroom.reading.limits import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Limit, Unreadable

_LONGEST_BOUNDARY = 250
_ENCLOSED_MESSAGE = ("message/rfc822", "message/global")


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
            meta = re.search(rb"""charset=["']?([\w-]+)""", content[:2000], re.I)
            charset = meta[1].decode() if meta else ""
        text = charsets.decode(content, charset).replace("\r\n", "\n")
        return re.sub("[\r\v\f\x85\u2028\u2029]", "\n", text)

    def walk(self, *, enclosed: bool = False) -> Iterator["Part"]:
        """This part and all below it; those of enclosed messages only on request."""
        yield self
        if enclosed or self.type not in _ENCLOSED_MESSAGE:
            for child in self.children:
                yield from child.walk(enclosed=enclosed)


def parse(raw: bytes) -> Part:
    if len(raw) > MAX_BYTES:
        raise Unreadable(Limit.SIZE)
    data = raw.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    if re.match(rb"From \S++ .*\n[!-9;-~]++:", data):  # The envelope line of an mbox or a pipe.
        data = data.partition(b"\n")[2]
    return _part(data, 0, count())


def _part(data: bytes, depth: int, numbers: Iterator[int]) -> Part:
    if depth > MAX_DEPTH:
        raise Unreadable(Limit.DEPTH)
    if next(numbers) > MAX_PARTS:
        raise Unreadable(Limit.PARTS)
    fields, body = headers.split(data)
    kind = fields.keyword("content-type")
    if kind in _ENCLOSED_MESSAGE:
        body = transfer.decode(body, fields.keyword("content-transfer-encoding"))
        return Part(
            fields, kind, children=(_part(body.replace(b"\r\n", b"\n"), depth + 1, numbers),)
        )
    if kind.startswith("multipart/"):
        pieces = _pieces(body, fields.parameter("content-type", "boundary").encode())
        if children := tuple(_part(piece, depth + 1, numbers) for piece in pieces):
            return Part(fields, kind, children=children)
        kind = ""  # No boundary was found, but the words are still there.
    return Part(fields, kind if "/" in kind else "text/plain", body)


def _pieces(body: bytes, boundary: bytes) -> Iterator[bytes]:
    if not 0 < len(boundary) <= _LONGEST_BOUNDARY:
        return
    body = b"\n" + body
    start = None
    for line in re.finditer(rb"\n--%b(--)?[ \t]*+(?=\n|\Z)" % re.escape(boundary), body):
        if start is not None:
            yield body[start : line.start()]
        if line[1]:
            return
        start = line.end() + 1
    if start is not None:
        yield body[start:]
