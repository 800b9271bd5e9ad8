"""Content transfer encodings, decoded leniently."""

import binascii
import re


def decode(data: bytes, encoding: str) -> bytes:
    if encoding == "quoted-printable":
        return binascii.a2b_qp(re.sub(rb"=[ \t]++\n", b"=\n", data))
    if encoding != "base64":
        return data
    # Gateways append footers in the clear, and some label clear text as base64.
    encoded = re.match(rb"(?:[ \t]*+[A-Za-z0-9+/=]*+[ \t]*+(?:\n|\Z))*+", data)
    end = encoded.end() if encoded else 0
    if end * 2 < len(data) and end < 60:
        return data
    return from_base64(data[:end]) + (b"\n" + data[end:] if data[end:] else b"")


def from_base64(data: bytes) -> bytes:
    """Padding may be missing, or stand in the middle where pieces were encoded one by one."""
    pieces = re.sub(rb"[^A-Za-z0-9+/=]+", b"", data).split(b"=")
    return b"".join(
        binascii.a2b_base64((piece[:-1] if len(piece) % 4 == 1 else piece) + b"==")
        for piece in pieces
        if len(piece) > 1
    )
