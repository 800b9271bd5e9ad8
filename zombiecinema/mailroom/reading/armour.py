"""Takes PGP's armour off a body, and knows a message whose words are sealed in."""

import re

from zombiecinema.mailroom.reading.lines import Line, line
from zombiecinema.mailroom.reading.mime import Part

_BEGIN = re.compile(r"-----BEGIN PGP ([A-Z ]{1,30})-----")
_END = re.compile(r"-----END PGP [A-Z ]{1,30}-----")
_FIELD = re.compile(r"(?:Hash|Version|Comment|Charset|MessageID|NotDashEscaped):")
_DIGITS = re.compile(r"[A-Za-z0-9+/=]*")
_SEALED_TYPES = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")


def removed(lines: list[Line]) -> list[Line]:
    kept = []
    inside = ""
    for current in lines:
        if current.depth:
            kept.append(current)
        elif begin := _BEGIN.fullmatch(current.text):
            inside = begin[1]
        elif _END.fullmatch(current.text):
            inside = ""
        elif inside and _FIELD.match(current.text):
            continue
        elif inside == "SIGNED MESSAGE":
            # Signing puts "- " before each line that begins with a dash.
            kept.append(line(current.source.removeprefix("- "), current.role, exact=current.exact))
        elif not (inside and _DIGITS.fullmatch(current.text)):
            kept.append(current)
    return kept


def is_sealed(mail: Part, original: str) -> bool:
    """Whether a message that shows no words has them in a wrapper that we can't open."""
    return "-----BEGIN PGP MESSAGE-----" in original or any(
        part.type in _SEALED_TYPES
        or part.headers.parameter("content-type", "name").endswith((".p7m", ".pgp", ".gpg"))
        for part in mail.walk()
    )
