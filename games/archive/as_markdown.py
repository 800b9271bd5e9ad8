"""The story as one Markdown file.

Posts are written back from their HTML, so any viewer shows what the site shows.
"""

import re
from collections.abc import Iterator
from urllib.parse import quote

from bs4 import BeautifulSoup, Tag
from bs4.element import PageElement
from django.utils.translation import gettext as _

from games.archive.story import Passage, Role, Story
from games.lexicon.text import join

# These would open a tag or an image in a Markdown viewer.
RISKY = re.compile(r"<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)|!(?=\[)")
MARKS = {"em": "*", "strong": "**", "s": "~~"}
LINE_BREAK = "  \n"


def as_markdown(story: Story) -> bytes:
    return (join(*_blocks(story)) + "\n").encode()


def _blocks(story: Story) -> Iterator[str]:
    film = story.film
    yield f"# {_plain(film.title)}"
    yield _prose(film.blurb_html)
    yield from map(_lines, (film.setting, film.opening))
    yield from (f"*{_plain(note)}*" for note in film.forewarnings)
    yield "## " + _("Cast")
    for role in story.cast:
        yield from _role(role)
    for chapter in story.chapters:
        yield f"## {_plain(chapter.heading)}"
        yield from map(_passage, chapter.passages)
    if story.fates:
        yield "## " + _("What became of them")
        yield "\n".join(f"- {_plain(each.name)}: {each.fate_name}" for each in story.fates)
    yield "---"
    yield f"*{story.colophon}*"


def _role(role: Role) -> Iterator[str]:
    yield f"### {_plain(role.member.name)}"
    yield f"*{_plain(role.played_by)}*" if role.played_by else ""
    yield _prose(role.sheet.html) if role.sheet else ""


def _passage(passage: Passage) -> str:
    post = passage.post
    if post is None:
        return f"*{_plain(passage.caption)}*"
    if post.is_gap:
        return f"*{_plain(post.text)}* ({_('automatic')})"
    aside = f" ({_('it turns out otherwise')})" if post.overruled_by else ""
    return join(f"**{_plain(passage.voice)}**{aside}", _prose(post.html))


def _prose(html: str) -> str:
    written = _within(BeautifulSoup(html, "html.parser")).strip()
    return RISKY.sub(lambda risky: "&#33;" if risky[0] == "!" else risky[0], written)


def _within(element: Tag) -> str:
    written = "".join(map(_written, element.children))
    return re.sub(r"\n{3,}", "\n\n", written.replace(f"{LINE_BREAK}\n", LINE_BREAK))


def _written(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return _plain(str(node))
    inside = _within(node)
    match node.name:
        case "br":
            return LINE_BREAK
        case "hr":
            return "\n\n* * *\n\n"
        case "p" if node.has_attr("class"):
            return f"\n\n#### {_plain(node.get_text())}\n\n"
        case "p":
            return f"\n\n{inside.strip()}\n\n"
        case "blockquote":
            return "\n\n" + "\n".join(f"> {line}" for line in inside.strip().split("\n")) + "\n\n"
        case "ul" | "ol":
            return "\n\n" + "\n".join(_items(node)) + "\n\n"
        case "code":
            return f"`{node.get_text()}`"
        case "a" if node.has_attr("href"):
            return f"[{inside}]({quote(str(node['href']), safe='%/:?#@&=+,;!$')})"
    # Markdown's marks must touch the words.
    mark = MARKS.get(node.name, "")
    return re.sub(r"\S(?:.*\S)?", lambda words: mark + words[0] + mark, inside, flags=re.S)


def _items(listing: Tag) -> Iterator[str]:
    for number, item in enumerate(listing.find_all("li", recursive=False), 1):
        bullet = f"{number}. " if listing.name == "ol" else "- "
        yield bullet + _within(item).strip().replace("\n", "\n    ")


def _lines(text: str) -> str:
    return LINE_BREAK.join(_plain(line.strip()) for line in text.splitlines())


def _plain(text: str) -> str:
    """Escapes whatever a viewer would take for markup."""
    text = re.sub(r"&(?=#?\w+;)", "&amp;", text).replace("<", "&lt;")
    text = re.sub(r"[\\`*_\[\]#]|(?<=\])\(", r"\\\g<0>", text)
    text = re.sub(r"^( *\d+)([.)])(?=\s|$)", r"\1\\\2", text, flags=re.M)
    text = re.sub(r"^( *)([-+>])", r"\1\\\2", text, flags=re.M)
    # A backslash before these is not understood everywhere.
    return re.sub(r"~(?=~)|^=(?==* *$)", lambda mark: f"&#{ord(mark[0])};", text, flags=re.M)
