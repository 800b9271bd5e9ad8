"""Header fields. Python's own parser takes quadratic time on some and raises on others."""

import binascii
import re
from datetime import timedelta
from email.utils import getaddresses, parsedate_tz
from itertools import groupby
from urllib.parse import unquote_to_bytes

from zombiecinema.mailroom.reading import charsets, transfer

ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){0,8}")
MESSAGE_ID = r"<[!-;=?-~]{1,250}>"
_LONGEST_STRUCTURED_FIELD = 4000
_FIELD = rb"[!-9;-~]++[ \t]*+:.*+\n?(?:[ \t].*+\n?)*+"
# Some mailers forget to indent a folded line. It is one if a common field follows.
_UNFOLDED = rb".++\n(?=(?:Content-[\w-]+|MIME-Version|Message-ID|Subject|Date|From|To):)"
_BLOCK = re.compile(rb"(?:%b(?:%b|%b)*+)?" % (_FIELD, _FIELD, _UNFOLDED), re.I)
_ENCODED_WORD = re.compile(r"=\?([^?\s]{1,60})\?([bq])\?([^?]*+)\?=", re.I)
_PARAMETER = re.compile(
    r"""[;\s]([\w-]++)(?:\*(\d{1,3}))?(\*)?\s*+=\s*+(?:"((?:\\.|[^"\\])*+)"?|([^;]*+))"""
)


class Headers:
    def __init__(self, block: bytes) -> None:
        self._block = b"\n" + block.replace(b"\n ", b" ").replace(b"\n\t", b" ")

    def _pattern(self, name: str) -> re.Pattern[bytes]:
        return re.compile(rb"\n%b[ \t]*+:(.*)" % name.encode(), re.I)

    def first(self, name: str) -> str:
        match = self._pattern(name).search(self._block)
        return charsets.decode(match[1]).strip() if match else ""

    def count(self, name: str) -> int:
        return len(self._pattern(name).findall(self._block))

    def keyword(self, name: str) -> str:
        """A field's value without its parameters and comments, in lower case."""
        return re.split(r"[;\s(]", self.first(name), maxsplit=1)[0].lower()

    def parameter(self, name: str, wanted: str) -> str:
        """One parameter of a field, put together from its pieces as in RFC 2231."""
        field = self.first(name)[:_LONGEST_STRUCTURED_FIELD]
        pieces: dict[int, bytes] = {}
        charset = ""
        for key, number, escaped, quoted, bare in _PARAMETER.findall(field):
            if key.lower() != wanted:
                continue
            value = re.sub(r'\\(["\\])', r"\1", quoted) or bare.strip()
            if escaped and not int(number or 0) and value.count("'") >= 2:
                charset, _, value = value.split("'", 2)
            pieces[int(number or 0)] = unquote_to_bytes(value) if escaped else value.encode()
        return charsets.decode(b"".join(pieces[n] for n in sorted(pieces)), charset)


def split(data: bytes) -> tuple[Headers, bytes]:
    """The headers and the body of a message or part whose lines end in LF."""
    match = _BLOCK.match(data)
    end = match.end() if match else 0
    return Headers(data[:end]), data[end:].removeprefix(b"\n")


def decoded(value: str) -> str:
    """A field as one line of text, with its RFC 2047 words decoded."""
    pieces: list[tuple[str, bytes]] = []
    position = 0
    for word in _ENCODED_WORD.finditer(value, 0, _LONGEST_STRUCTURED_FIELD):
        if (gap := value[position : word.start()]).strip():
            pieces.append(("", gap.encode()))
        payload = word[3].encode()
        is_base64 = word[2] in "bB"
        data = transfer.from_base64(payload) if is_base64 else binascii.a2b_qp(payload, header=True)
        pieces.append((word[1].partition("*")[0].lower(), data))
        position = word.end()
    pieces.append(("", value[position:].encode()))
    # Neighbouring words are decoded together: mailers split them in mid-character.
    text = "".join(
        charsets.decode(b"".join(data for _, data in run), charset)
        for charset, run in groupby(pieces, key=lambda piece: piece[0])
    )
    return " ".join(text.split())


def addresses(headers: Headers, name: str) -> list[str]:
    return ADDRESS.findall(headers.first(name)[:_LONGEST_STRUCTURED_FIELD].lower())[:10]


def sender(headers: Headers) -> tuple[str, str]:
    """The name and address in From; both empty unless it names exactly one mailbox."""
    field = headers.first("from")
    if headers.count("from") != 1 or len(field) > _LONGEST_STRUCTURED_FIELD:
        return "", ""
    try:
        mailboxes = [(name, address) for name, address in getaddresses([field]) if "@" in address]
    except RecursionError:
        return "", ""
    if len(mailboxes) != 1 or not re.fullmatch(r"[^\s@<>]+@[^\s@<>]+", mailboxes[0][1]):
        return "", ""
    return decoded(mailboxes[0][0]), mailboxes[0][1].lower()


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
