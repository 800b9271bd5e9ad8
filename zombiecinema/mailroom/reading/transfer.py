"""Content transfer encodings, undone by the `email` package."""

import re
from email.message import Message
from typing import cast

# Python stops at base64's first padding, but text that was encoded in pieces goes on after it.
_NEXT_PIECE = re.compile(rb"(?<==)(?=\s{0,2}[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{0,200}\s{0,2}$)", re.M)
# RFC 2045 lets a relay pad a line with white space, which Python takes for text.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+\n")


def decode(data: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        data = _PADDED_SOFT_BREAK.sub(b"=\n", data)
    part = Message()
    part["Content-Transfer-Encoding"] = encoding
    decoded = []
    for piece in _NEXT_PIECE.split(data, 1000) if encoding == "base64" else [data]:
        part.set_payload(piece)
        decoded.append(cast(bytes, part.get_payload(decode=True)))
    return b"".join(decoded)


def from_base64(data: bytes) -> bytes:
    return decode(data, "base64")
