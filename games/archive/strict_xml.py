"""EPUB and Atom are XML, which refuses a whole file for what a browser would overlook."""

import re
from html import escape
from html.parser import HTMLParser
from urllib.parse import quote, urlsplit, urlunsplit

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator, URLValidator
from django.utils.safestring import SafeString, mark_safe

FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
EMPTY = ("br", "hr", "img")
# The parser gives names in lower case.
SPELLINGS = {"viewbox": "viewBox"}


def without_forbidden(text: str) -> str:
    return FORBIDDEN.sub("", text)


def as_xml(html: str) -> SafeString:
    """Rewrites our own HTML, in which all tags are balanced, as XML."""
    writer = _Writer()
    writer.feed(html)
    writer.close()
    return mark_safe("".join(writer.pieces))


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {SPELLINGS.get(name, name): value or "" for name, value in attrs}
        if tag == "a" and "xlink:href" not in values:
            values["href"] = _strict(values.get("href", ""))
            if not values["href"]:
                tag, values = "span", {}
        if not re.fullmatch("[0-9]{1,9}", values.get("start", "1")):
            del values["start"]
        written = "".join(f' {name}="{escape(value)}"' for name, value in values.items())
        self.pieces.append(f"<{tag}{written}{'/' * (tag in EMPTY)}>")
        if tag not in EMPTY:
            self._open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag not in EMPTY:
            self.pieces.append(f"</{self._open.pop()}>")

    def handle_data(self, data: str) -> None:
        self.pieces.append(escape(data, quote=False))


def _strict(link: str) -> str:
    """A player's link as RFC 3986 wants it, or nothing if it leads nowhere."""
    try:
        parts = urlsplit(link.strip())
        if parts.scheme == "mailto":
            EmailValidator()(parts.path)
            return f"mailto:{quote(parts.path, safe='@+')}"
        host = parts.netloc.encode("idna").decode()
        rest = (_quoted(each) for each in (parts.path, parts.query, parts.fragment))
        link = urlunsplit((parts.scheme, host, *rest))
        URLValidator(["http", "https"])(link)
    except (ValueError, ValidationError):
        return ""
    return "" if re.search(r"[^\w.:-]", host) else link


def _quoted(part: str) -> str:
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", part), safe="%/:?@!$&'()*+,;=")
