"""HTML as a stream of tags and text. `html.parser` takes quadratic time on unclosed markup."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from zombiecinema.mailroom.reading.charsets import storable

# No attempt reads past the next bare "<", and "<ann@example.com>" is text.
_MARKUP = re.compile(
    r"""<(?:(!--)|[!?](?>[^<>]*)>|(/?)([a-z](?>[\w:-]*))(?=\s|/?>)
    ((?>(?:=(?>\s*)"(?>[^"<]*)(?:<(?>[^"<>]*)>(?>[^"<]*))?"
    |=(?>\s*)'(?>[^'<]*)'|[^<>])*))>)""",
    re.I | re.X,
)
_ATTRIBUTE = re.compile(
    r"""((?>[\w:-]+))(?:(?>\s*)=(?>\s*)(?:"((?>[^"]*))"|'((?>[^']*))'|((?>\S*))))?"""
)
_UNSEEN = {
    name: re.compile(rf"</{name}(?>\s*)>", re.I) for name in ("style", "script", "title", "xml")
}
_UNSEEN["!--"] = re.compile("-->")


class Tag(NamedTuple):
    name: str
    closes: bool
    attributes: dict[str, str]


def tokens(source: str) -> Iterator[Tag | str]:
    position = 0
    unseen = dict(_UNSEEN)
    while markup := _MARKUP.search(source, position):
        if markup.start() > position:
            yield _unescape(source[position : markup.start()])
        position = markup.end()
        name = (markup[1] or markup[3] or "").lower()
        if name in unseen and not markup[2]:
            if end := unseen[name].search(source, position):
                position = end.end()
            else:
                del unseen[name]  # Never closed: keep the words, and don't search again.
        elif markup[3]:
            yield Tag(name, bool(markup[2]), _attributes(markup[4]) if markup[4] else {})
    yield _unescape(source[position:])


def _attributes(source: str) -> dict[str, str]:
    return {
        name.lower(): _unescape(double or single or bare)
        for name, double, single, bare in _ATTRIBUTE.findall(source)
    }


def _unescape(text: str) -> str:
    if "&" not in text:
        return text
    # `int` refuses numbers with thousands of digits.
    return storable(html.unescape(re.sub(r"&#[0-9]{20,};?", "\ufffd", text)))
