"""Renders Markdown in a process of its own: one JSON string a line in, one out.

Players write fiction, and most have never heard of Markdown. So a mark counts only where it can
hardly mean anything else, and no word or number is ever lost or changed.
"""

import json
import re
import sys
from xml.etree.ElementTree import Element

import markdown
import nh3
from markdown.extensions.sane_lists import SaneOListProcessor, SaneUListProcessor
from markdown.inlinepatterns import InlineProcessor, LinkInlineProcessor
from markdown.preprocessors import Preprocessor
from markdown.util import AtomicString

TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "s", "strong", "ul"}
# Of scripts that put spaces between words.
LETTER = r"[^\W_\u2e80-\uffff]"
# Not "# of bullets left", "# 9 is empty" or "# Patronen: 3".
HEADING = re.compile(
    r"(?:^|\n)(?P<level>#{2,6}|#(?! +(?:[\da-zäöü]|O[Ff]\b|.*[:=] *\d+ *(?:\n|$))))"
    r" +(?P<header>\S.*)(?:\n|$)"
)
# Neither "> 40 of them" nor ">_<" is a quotation.
NO_QUOTE = re.compile(r"^( {0,3})>(?= ?\d|[_.]<|[:=])")
WEB_OR_MAIL = re.compile(r"(?:https?://|mailto:)", re.I)
# One word, or capitals and digits. Other backticks are apostrophes, as in "`tis rock `n` roll".
CODE = r"(?<![\w`\\])`([^\s`]{2,}|[^`a-z\n]{2,})(?<![\s,])`(?![\w`])"
# Stars that blot out letters, multiply, or stand in "Lehrer*innen".
STARS_IN_A_WORD = rf"(?<={LETTER})\*+(?={LETTER})|(?:(?<=\b[b-zB-HJ-Z])|(?<=\b[Ss]h))\*{{3,}}"
# As a mail app writes it.
PARTLY_BOLD = re.compile(r"\*\*(?![Ff]\*)\w+\*\*\w+|\w+\*\*[^\W\d]{3,}\*\*\w*")

Found = tuple[Element | str | None, int | None, int | None]
NOTHING = None, None, None


class Counting(SaneOListProcessor):
    """A numbered list counts 1, 2, 3 in one block. A countdown or a diary's dates stay text."""

    SIBLING_TAGS = []

    def test(self, parent: Element, block: str) -> bool:
        numbers = re.findall(r"^ {0,3}(\d+)\. ", block, re.M)
        counts = numbers == [str(n) for n in range(1, len(numbers) + 1)]
        flat = not re.search(r"^ {4,}\d+\. ", block, re.M)
        return len(numbers) > 1 and counts and flat and super().test(parent, block)


class Bullets(SaneUListProcessor):
    """A list has two items or more. One dash opens a speech, and "- 20 degrees" is cold."""

    def test(self, parent: Element, block: str) -> bool:
        items = re.findall(r"^ {0,3}[*-] ", block, re.M)
        signed = re.search(r"^ *(?:\+ |- +\d)", block, re.M)
        enough = len(items) > 1 or parent.tag == "li"
        return enough and not signed and super().test(parent, block)


class GreaterThan(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return [NO_QUOTE.sub(r"\1\\>", line) for line in lines]


class Link(LinkInlineProcessor):
    """A link has words and leads to the web or a mailbox. "[closed](for good)" is prose."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        link, start, end = super().handleMatch(m, data)
        if not isinstance(link, Element) or not (link.text or "").strip():
            return NOTHING
        return (link, start, end) if WEB_OR_MAIL.match(link.get("href", "")) else NOTHING


class Code(InlineProcessor):
    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        code = Element("code")
        code.text = AtomicString(m[1].replace("&", "&amp;"))
        return code, m.start(), m.end()


class AsTyped(InlineProcessor):
    """Keeps what its pattern matches from all the patterns that come after it."""

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        return m[0].replace("&", "&amp;"), m.start(), m.end()


class Stars(AsTyped):
    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        before = re.split(r"[^\w*]", data[max(m.start() - 40, 0) : m.start()])[-1]
        after = re.split(r"[^\w*]", data[m.start() : m.start() + 40])[0]
        return NOTHING if PARTLY_BOLD.fullmatch(before + after) else super().handleMatch(m, data)


def converter() -> markdown.Markdown:
    """Builds a Markdown converter without whatever would swallow or reinterpret fiction."""
    md = markdown.Markdown(extensions=["nl2br"], output_format="html")
    blocks, inline = md.parser.blockprocessors, md.inlinePatterns
    md.preprocessors.deregister("html_block")
    md.preprocessors.register(GreaterThan(md), "greater_than", 10)
    for name in ("code", "reference", "setextheader"):
        blocks.deregister(name)
    blocks.register(Counting(md.parser), "olist", 40)
    blocks.register(Bullets(md.parser), "ulist", 30)
    blocks["hashheader"].RE = HEADING  # type: ignore[attr-defined]
    for name in ("html", "automail", "reference", "short_reference"):
        inline.deregister(name)
    for name in ("image_link", "image_reference", "short_image_ref"):
        inline.deregister(name)
    inline.register(Code(CODE), "backtick", 190)
    inline.register(AsTyped(r"\\\\+|¯\\_\(.\)_/¯"), "backslashes", 185)
    # With images off, ![alt](url) is a link, so nothing remote is ever loaded.
    inline.register(Link(r"(?:(?<!\S)!)?\[", md), "link", 160)
    inline["autolink"].compiled_re = re.compile(r"<(https?://[^<>\s]+)>", re.I)
    inline.register(AsTyped(r"&(?=#?[a-zA-Z0-9]+;)"), "entity", 80)
    inline.register(Stars(STARS_IN_A_WORD), "stars", 70)
    md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "~"]
    assert md.delimiters
    md.delimiters.add("~", "s", double=True)
    return md


def to_html(md: markdown.Markdown, text: str) -> str:
    html = md.reset().convert(text)
    # The page and the mail have the headings; a post's own become bold lines.
    html = re.sub(r"</h\d>", "</strong></p>", re.sub(r"<h\d>", '<p class="heading"><strong>', html))
    return nh3.clean(
        html,
        tags=TAGS,
        attributes={"a": {"href", "title"}},
        allowed_classes={"p": {"heading"}},
        url_schemes={"http", "https", "mailto"},
        url_relative="deny",
        link_rel="nofollow noopener noreferrer ugc",
    )


def main() -> None:
    md = converter()
    print(json.dumps("ready"), flush=True)
    for line in sys.stdin:
        try:
            html = to_html(md, json.loads(line))
        except Exception:
            html, md = None, converter()
        print(json.dumps(html), flush=True)


if __name__ == "__main__":
    main()
