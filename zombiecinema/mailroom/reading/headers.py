"""Header fields, as the `email` package reads them."""

import re
from copy import copy
from datetime import timedelta
from email.message import Message
from email.parser import BytesHeaderParser
from email.policy import Compat32, default
from email.utils import getaddresses, parsedate_tz
from typing import cast

from zombiecinema.mailroom.reading import charsets

ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")
MESSAGE_ID = r"<[!-;=?-~]{1,250}>"
# Python takes quadratic time on a field's parameters, and recurses on its comments.
_LONGEST_STRUCTURED_FIELD = 4000
_MOST_COMMENTS = 50
# A name may hold anything but a whole mailbox with a comma after it.
_NAME_AND_ADDRESS = re.compile(r'((?>"(?:\\.|[^"\\])*"|[^<>@]|@(?![^\s,;]*\s*[,;]))*)(<[^<>]+>)')


class _AsText(Compat32):
    """Gives every field as one line of text, unparsed."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        if name.lower().startswith("content-"):
            value = value[:_LONGEST_STRUCTURED_FIELD]
        text = charsets.decode(value.encode("ascii", "surrogateescape"))
        return re.sub(r"[\r\n]+[ \t]?", " ", text).strip()


POLICY = _AsText()


class Headers:
    def __init__(self, block: bytes | Message) -> None:
        self._message = _parsed(block) if isinstance(block, bytes) else block

    def first(self, name: str) -> str:
        return self._message.get(name, "")

    def count(self, name: str) -> int:
        return [field.lower() for field in self._message].count(name.lower())

    def keyword(self, name: str) -> str:
        """A field's value without its parameters and comments, in lower case."""
        return re.split(r"[;\s(]", self.first(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, wanted: str) -> str:
        value = self._message.get_param(wanted, "", header=name)
        if isinstance(value, str):
            return value
        charset, _, text = value  # RFC 2231's form.
        return charsets.decode(text.encode("raw-unicode-escape"), charset or "")


def _parsed(data: bytes) -> Message:
    return BytesHeaderParser(policy=POLICY).parsebytes(data)


def split(data: bytes) -> tuple[Headers, bytes]:
    """The headers and the body of a message or part."""
    message = _parsed(data)
    return Headers(message), body_of(message)


def body_of(message: Message) -> bytes:
    """A part's bytes, still in their transfer encoding."""
    unlabelled = copy(message)
    del unlabelled["content-transfer-encoding"]
    return cast(bytes, unlabelled.get_payload(decode=True) or b"")


def decoded(value: str) -> str:
    """A field as one line of text, with its RFC 2047 words decoded."""
    try:
        text = str(default.header_factory("subject", value[:_LONGEST_STRUCTURED_FIELD]))
    except ValueError:  # A word that stands for no characters, such as half a surrogate pair.
        return ""
    return " ".join(charsets.storable(text).split())


def addresses(headers: Headers, name: str) -> list[str]:
    return ADDRESS.findall(headers.first(name)[:_LONGEST_STRUCTURED_FIELD].lower())[:10]


def sender(headers: Headers) -> tuple[str, str]:
    """The name and address in From; both empty unless it names exactly one mailbox."""
    field = headers.first("from")
    too_much = len(field) > _LONGEST_STRUCTURED_FIELD or (
        field.count("(") + field.count(":") > _MOST_COMMENTS
    )
    if headers.count("from") != 1 or too_much:
        return "", ""
    # Clients leave names unquoted that need quotes, and the parser then rejects the whole field.
    named = _NAME_AND_ADDRESS.fullmatch(field)
    mailboxes = [box for box in getaddresses([named[2] if named else field]) if "@" in box[1]]
    if len(mailboxes) != 1 or not re.fullmatch(r"[^\s@<>]+@[^\s@<>]+", mailboxes[0][1]):
        return "", ""
    name = re.sub(r'\\(.)|"', r"\1", named[1]) if named else mailboxes[0][0]
    return decoded(name), mailboxes[0][1].lower()


def message_id(headers: Headers) -> str:
    match = re.fullmatch(rf"({MESSAGE_ID})(?: *\([^()]*\))?", headers.first("message-id"))
    # Python would decode an encoded word on the way out, line breaks and all.
    return match[1] if match and "=?" not in match[1] else ""


def utc_offset(headers: Headers) -> timedelta | None:
    field = headers.first("date")[:200]
    # "-0000" is RFC 5322 for "zone unknown", which Python takes for UTC.
    if "-0000" in field or not re.search(r":\d\d\s*([+-]\d{4}|[A-Z]{2,3}\b)", field):
        return None
    try:
        date = parsedate_tz(field)
    except (ValueError, IndexError):
        return None
    if date is None or date[9] is None or abs(date[9]) > 14 * 3600:
        return None
    return timedelta(seconds=date[9])
