"""HTML to lines of Markdown. Nothing typed is escaped: it is Markdown here as in a plain mail."""

import re
from collections import defaultdict
from itertools import groupby
from urllib.parse import quote

from zombiecinema.mailroom.reading import lines, styles
from zombiecinema.mailroom.reading.lines import Line
from zombiecinema.mailroom.reading.styles import Link, Style
from zombiecinema.mailroom.reading.tags import Tag, tokens

_HEADINGS = {f"h{level}": "#" * level + " " for level in range(1, 7)}
_BLOCKS = {"div", "p", "blockquote", "pre", "ul", "ol", "li", "table", "tr", "dl", "dt", "dd"}
_BLOCKS |= {"section", "article", "header", "footer", "center", "address", "figure", *_HEADINGS}
_VOID = {"br", "hr", "img", "meta", "link", "base", "input", "col", "area", "wbr", "source"}
_EMPHASES = (("bold", "**"), ("italic", "*"), ("struck", "~~"), ("code", "`"))
_SPACES = re.compile(r"[ \t\r\n\xa0]+")
_WORD_BULLET = re.compile(r"^[·•§] ")

Run = tuple[str, Style]


def to_lines(html: str) -> list[Line]:
    page = _Page()
    for token in tokens(html):
        if isinstance(token, str):
            page.write(token)
        elif token.name in _VOID:
            page.place(token)
        elif token.closes:
            page.close(token.name)
        else:
            page.open(token)
    page.end_line()
    return page.lines


class _Page:
    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.runs: list[Run] = []
        self.style = Style()
        self.bullet = ""
        # Each open element's name, the style around it, and whether blank lines set it apart.
        self.elements: list[tuple[str, Style, bool]] = []
        self.positions: defaultdict[str, list[int]] = defaultdict(list)

    def open(self, tag: Tag) -> None:
        style = styles.inside(tag, self.style)
        spaced = False
        if tag.name in _BLOCKS or style.depth != self.style.depth:
            spaced = style.depth != self.style.depth or (
                not self.style.listing and (styles.is_spaced(tag) or bool(style.listing))
            )
            self.end_line(blank_after=spaced)
        self.positions[tag.name].append(len(self.elements))
        self.elements.append((tag.name, self.style, spaced))
        self.style = style
        if tag.name == "li":
            self.bullet = _next_bullet(style)
        elif tag.name in _HEADINGS:
            self.bullet = _HEADINGS[tag.name]
        elif tag.name in ("td", "th"):
            self.write(" ")

    def close(self, name: str) -> None:
        opened, quotes = self.positions[name], self.positions["blockquote"]
        if not opened or (quotes and quotes[-1] > opened[-1]):
            return  # A stray end tag in a quoted mail must not end the quote.
        position = opened[-1]
        while len(self.elements) > position:
            closed, around, spaced = self.elements.pop()
            self.positions[closed].pop()
            ends_line = closed in _BLOCKS or around.depth != self.style.depth
            self.style = around
            if ends_line:
                self.end_line(blank_after=spaced)
            if closed == "li" or closed in _HEADINGS:
                self.bullet = ""

    def place(self, tag: Tag) -> None:
        if tag.name == "br":
            self.break_line()
        elif tag.name == "hr":
            self.end_line(blank_after=True)
            self.write("---")
            self.end_line(blank_after=True)
        elif tag.name == "img" and _is_emoji(alt := tag.attributes.get("alt", "")):
            self.write(alt)

    def write(self, text: str) -> None:
        if self.style.hidden:
            return
        first, *others = text.split("\n") if self.style.keeps_newlines else [text]
        if self.runs or self.style.preformatted or first.strip(" \t\r\n"):
            self.runs.append((first, self.style))
        for other in others:
            self.break_line()
            if other:
                self.runs.append((other, self.style))

    def break_line(self) -> None:
        self.end_line(blank_after=not self.runs)

    def end_line(self, *, blank_after: bool = False) -> None:
        runs, self.runs = self.runs, []
        worded = [style for text, style in runs if text.strip()]
        if worded:
            # A role holds only if it covers the line: writers type on next to a signature.
            role = worded[0].role if worded[0].role is worded[-1].role else None
            source = "> " * worded[0].depth + self.bullet + _markdown(runs)
            for piece in lines.marker_on_own_line(source).split("\n"):
                self.lines.append(lines.line(piece, role, exact=not worded[0].preformatted))
            self.bullet = ""
        if blank_after or (runs and not worded):
            self._blank()

    def _blank(self) -> None:
        depth = self.style.depth
        if self.lines and not self.lines[-1].text:
            depth = min(depth, self.lines.pop().depth)
        if self.lines:
            depth = min(depth, self.lines[-1].depth)
            self.lines.append(lines.line(("> " * depth).rstrip(), self.style.role, exact=True))


def _next_bullet(style: Style) -> str:
    if not (listing := style.listing):
        return "- "
    listing.number += 1
    return "    " * listing.level + (f"{listing.number}. " if listing.numbered else "- ")


def _is_emoji(alt: str) -> bool:
    return 0 < len(alt) <= 10 and all(character >= "\u2000" for character in alt)


def _markdown(runs: list[Run]) -> str:
    text = "".join(
        _linked(_emphasised(list(group), 0), link)
        for link, group in groupby(runs, key=lambda run: run[1].link)
    )
    if runs[0][1].preformatted:
        return text
    text = _SPACES.sub(" ", text).lstrip(" ")
    return text if text == "-- " else _WORD_BULLET.sub("- ", text.rstrip(" "))


def _emphasised(runs: list[Run], level: int) -> str:
    if level == len(_EMPHASES) or not any(style.emphasised for _, style in runs):
        return "".join(text for text, _ in runs)
    name, mark = _EMPHASES[level]
    pieces = []
    for emphasised, group in groupby(runs, key=lambda run: getattr(run[1], name)):
        text = _emphasised(list(group), level + 1)
        pieces.append(_enclosed(text, mark, mark) if emphasised else text)
    return "".join(pieces)


def _linked(text: str, link: Link | None) -> str:
    if link is None or link.written or not text.strip():
        return text
    link.written = True
    if _bare(text) == _bare(link.target):  # The client linked an address that was typed.
        return text
    target = re.sub(r"[\s()<>]", lambda unsafe: quote(unsafe[0]), link.target)
    if text.count("[") != text.count("]"):
        text = re.sub(r"[\[\]]", r"\\\g<0>", text)
    return _enclosed(text, "[", f"]({target})")


def _bare(address: str) -> str:
    return re.sub(r"^(https?://|mailto:)", "", address.strip().strip("*").lower()).rstrip("/")


def _enclosed(text: str, before: str, after: str) -> str:
    """Markdown's marks must touch the words, so outer spaces stay outside."""
    if not (words := text.strip()):
        return text
    start = len(text) - len(text.lstrip())
    return text[:start] + before + words + after + text[start + len(words) :]
