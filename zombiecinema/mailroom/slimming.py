"""Drops a message's attachments as it streams past, so that a photo is never in memory.

The `email` package needs a message whole, at several times its size. So here it reads only each
part's header. A dropped part keeps that header, by which the reader still sees an attachment.
"""

import base64
import binascii
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import IO

from zombiecinema.mailroom.reading import MAX_BYTES, MAX_DEPTH, MAX_PARTS, Limit, Unreadable
from zombiecinema.mailroom.reading.headers import Headers, split

LARGEST_MESSAGE = 40 * 2**20
LONGEST_HEAD = 200_000
# Of all parts together, since parsing them is slow.
MOST_HEADER_BYTES = 3 * LONGEST_HEAD
CHUNK = 2**16
# Only HTML of more than this many chunks is searched for pasted pictures.
CHUNKS_OF_PLAIN_HTML = 3
ENCLOSED = ("message/rfc822", "message/global")
# Not the writer's text, but the reader looks into them.
TELLING = ("delivery-status", "-headers", "pkcs7-mime", "email-reaction+json")
BLANK_LINE = rb"^\r?\n"
NOWHERE = rb"\A(?!)"
PICTURE = re.compile(rb"data:[\w.+/-]{1,80};base64,")
LONGEST_PICTURE_OPENING = 100
END_OF_PICTURE = re.compile(rb"[^A-Za-z0-9+/=\s]")


@dataclass(frozen=True)
class Slimmed:
    """A message without its attachments. If it is `over` a limit, only its start is left."""

    raw: bytes
    over: Limit | None = None


def slim(stream: IO[bytes]) -> Slimmed:
    """Read one message, and stop as soon as it is over a limit."""
    kept = bytearray()
    try:
        for piece in _without_attachments(_Lines(stream)):
            kept += piece
            if len(kept) > MAX_BYTES:
                raise Unreadable(Limit.SIZE)
    except Unreadable as over:
        return Slimmed(bytes(kept[:LONGEST_HEAD]), over.limit)
    return Slimmed(bytes(kept))


class _Lines:
    """A stream in chunks of whole lines."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._chunk = b""
        self._size = 0

    def until(self, line: bytes) -> Iterator[bytes]:
        """All before the next line that matches this pattern, or before the end."""
        pattern = re.compile(line, re.M)
        while self._chunk or self._refill():
            found = pattern.search(self._chunk)
            end = found.start() if found else len(self._chunk)
            piece, self._chunk = self._chunk[:end], self._chunk[end:]
            yield piece
            if found:
                return

    def take(self, line: bytes) -> re.Match[bytes] | None:
        """The next line, if it matches."""
        if found := re.match(line, self._chunk, re.M):
            self._chunk = self._chunk[found.end() :]
        return found

    def _refill(self) -> bool:
        self._chunk = self._stream.read(CHUNK) + self._stream.readline(CHUNK)
        self._size += len(self._chunk)
        if self._size > LARGEST_MESSAGE:
            raise Unreadable(Limit.SIZE)
        return bool(self._chunk)


def _without_attachments(lines: _Lines) -> Iterator[bytes]:
    boundaries: list[bytes] = []
    has_text = False
    parsed = 0
    # The reader has the exact limits. These only end the work on a message far beyond them.
    for _ in range(2 * MAX_PARTS):
        head = b""
        for piece in lines.until(BLANK_LINE + b"|" + _delimiter(boundaries)):
            head = (head + piece)[:LONGEST_HEAD]
            yield piece
        if blank := lines.take(BLANK_LINE):
            yield blank[0]
        if (parsed := parsed + len(head)) > MOST_HEADER_BYTES:
            raise Unreadable(Limit.PARTS)
        fields = split(head)[0]
        kind = fields.keyword("content-type")
        encoding = fields.keyword("content-transfer-encoding")
        if kind in ENCLOSED and encoding not in ("base64", "quoted-printable"):
            continue
        boundary = fields.parameter("content-type", "boundary").encode(errors="replace")
        if kind.startswith("multipart/") and boundary:
            boundaries.append(boundary)
            if len(boundaries) > 2 * MAX_DEPTH:
                raise Unreadable(Limit.DEPTH)
        body = lines.until(_delimiter(boundaries))
        yield from _kept_of(body, fields, has_text)
        has_text = has_text or kind == "text/plain"

        while found := lines.take(_delimiter(boundaries)):
            yield found[0]
            del boundaries[boundaries.index(found["boundary"]) + 1 :]
            if not found["last"]:
                break
            boundaries.pop()
            yield from lines.until(_delimiter(boundaries))
        else:
            return
    raise Unreadable(Limit.PARTS)


def _delimiter(boundaries: list[bytes]) -> bytes:
    if not boundaries:
        return NOWHERE
    either = b"|".join(map(re.escape, boundaries))
    return rb"^--(?P<boundary>%b)(?P<last>--)?[ \t]*\r?$\n?" % either


def _kept_of(body: Iterator[bytes], fields: Headers, has_text: bool) -> Iterator[bytes]:
    """Use up a part's body, and give what is to be stored of it."""
    kind = fields.keyword("content-type")
    if kind in ENCLOSED:
        # Encoded, so its parts can't be told apart. A bounce is known by the start of its copy.
        yield next(body, b"")
    elif kind.startswith("multipart/") or kind.endswith(TELLING):
        yield from body
    elif not _is_attachment(fields, has_text):
        start = [piece for _, piece in zip(range(CHUNKS_OF_PLAIN_HTML), body, strict=False)]
        if kind == "text/html" and len(start) == CHUNKS_OF_PLAIN_HTML:
            encoding = fields.keyword("content-transfer-encoding")
            yield _without_pictures(chain(start, body), encoding)
        else:
            yield from chain(start, body)
    for _ in body:
        pass


def _is_attachment(fields: Headers, has_text: bool) -> bool:
    kind = fields.keyword("content-type")
    # Some clients give the body itself a file name, but then it comes first.
    named = fields.parameter("content-disposition", "filename")
    return (
        ("/" in kind and not kind.startswith("text/"))
        or fields.keyword("content-disposition") == "attachment"
        or (bool(named) and has_text and kind != "text/html")
    )


def _without_pictures(body: Iterable[bytes], encoding: str) -> bytes:
    """HTML without its `data:` URLs, in which webmail sends a pasted photo."""
    html, rest, in_picture = bytearray(), b"", False
    for piece in _decoded(body, encoding):
        rest, at = rest + piece, 0
        while found := (END_OF_PICTURE if in_picture else PICTURE).search(rest, at):
            if not in_picture:
                html += rest[at : found.start()]
            at = found.start() if in_picture else found.end()
            in_picture = not in_picture
        rest = b"" if in_picture else rest[at:]
        html += rest[:-LONGEST_PICTURE_OPENING]
        rest = rest[-LONGEST_PICTURE_OPENING:]
        if len(html) > MAX_BYTES:
            raise Unreadable(Limit.SIZE)
    html += rest
    if encoding == "base64":
        return base64.encodebytes(html)
    return (binascii.b2a_qp(html) if encoding == "quoted-printable" else bytes(html)) + b"\n"


def _decoded(body: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    digits = b""
    for piece in body:
        if encoding == "base64":
            digits += re.sub(rb"[^A-Za-z0-9+/]", b"", piece)
            whole = len(digits) - len(digits) % 4
            yield binascii.a2b_base64(digits[:whole])
            digits = digits[whole:]
        else:
            yield binascii.a2b_qp(piece) if encoding == "quoted-printable" else piece
    if len(digits) > 1:
        yield binascii.a2b_base64(digits + b"==")
