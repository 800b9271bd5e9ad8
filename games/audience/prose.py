"""A post's sanitised HTML as the words that a reader sees, and with some of them taken out."""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape
from itertools import pairwise

from games.lexicon.spans import Span, closed_up

# Enough for HTML from our own sanitiser.
PIECE = re.compile(r'(<br>\n?|<(?:[^">]|"[^"]*")*>)')
BREAKS = {"<br>": "\n", "<br>\n": "\n", "</p>": "\n"}
# A word, number or address is never divided, so no cut can make a new one out of it.
UNSPACED = r"\u2e80-\u9fff"
WORD = re.compile(
    r"\w[\w.+'-]{0,63}@[\w.-]{0,200}\w|https?://\S+|\d+(?:[.,:]\d+)+"
    rf"|[^\W{UNSPACED}](?:[^\W{UNSPACED}]|[\u0300-\u036f]|(?:['’`-]|\*+)(?=\w))*|\S"
)
LEFT_OVER = re.compile(
    r"<(a|blockquote|code|em|li|ol|p|s|strong|ul)\b[^>]*>(?:<br>|\s)*</\1>"
    r"|(?<=<p>)(?:<br>|\s)+|(?:<br>\s*)+(?=</p>|<br>)|^\s*<hr>|<hr>\s*$"
)


def text_of(html: str) -> str:
    """Returns what a reader sees, with a blank line between paragraphs."""
    return "".join(text for _markup, text in _pieces(html))


def words_in(text: str) -> list[Span]:
    """Finds each word and each mark of punctuation."""
    return [word.span() for word in WORD.finditer(text)]


def runs_of(spans: list[Span], places: Iterable[int]) -> list[Span]:
    """Returns the stretches that the words at these places cover, neighbours together."""
    runs: list[Span] = []
    # A trim may outlive its words, as when a gap takes the post's place.
    for previous, place in pairwise([-2, *(p for p in places if p < len(spans))]):
        start, end = spans[place]
        runs.append((runs.pop()[0] if place == previous + 1 else start, end))
    return runs


def without(html: str, spans: Iterable[Span], masks: Iterable[tuple[int, int, str]] = ()) -> str:
    """Takes these stretches of `text_of(html)` out, with any element that they leave empty.

    `masks` are further stretches, each with the text that takes its place.
    """
    html, changed = replaced(html, [*closed_up(text_of(html), spans), *masks]), 1
    while changed:
        html, changed = LEFT_OVER.subn(lambda m: " " * ("> <" in m[0]), html)
    return html.strip()


def replaced(html: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Puts new text in place of stretches of `text_of(html)`, and keeps the tags balanced."""
    new: dict[int, str] = {}
    for start, end, text in changes:
        new |= dict.fromkeys(range(start, end), "") | {start: text}
    written, at = [], 0
    for markup, text in _pieces(html):
        if not markup:
            left = "".join(new.get(place, letter) for place, letter in enumerate(text, at))
            written.append(escape(left, quote=False))
        elif not (markup.startswith("<br") and at in new):
            written.append(markup)
        at += len(text)
    return "".join(written)


def _pieces(html: str) -> Iterator[tuple[str, str]]:
    """Yields each tag, or nothing, with the text that it stands for."""
    for index, piece in enumerate(PIECE.split(html)):
        yield (piece, BREAKS.get(piece, "")) if index % 2 else ("", unescape(piece))
