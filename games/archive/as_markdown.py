"""The story as one Markdown file."""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.archive.story import Passage, Role, Story
from games.lexicon.text import join
from games.rules.state import Kind

# These would open a tag or an image in a Markdown viewer.
RISKY = re.compile(r"<(?=[A-Za-z/!?])(?!https?://[^\s<>]*>)|!(?=\[)")


def as_markdown(story: Story) -> bytes:
    return (join(*_blocks(story)) + "\n").encode()


def _blocks(story: Story) -> Iterator[str]:
    film = story.film
    yield f"# {_plain(film.title)}"
    yield _plain(film.setting)
    yield _plain(film.opening)
    yield from (f"*{_plain(note)}*" for note in film.forewarnings)
    yield "## " + _("Cast")
    for role in story.cast:
        yield from _role(role)
    for chapter in story.chapters:
        yield f"## {_plain(chapter.heading)}"
        yield from map(_passage, chapter.passages)
    yield "---"
    yield f"*{story.colophon}*"


def _role(role: Role) -> Iterator[str]:
    yield f"### {_plain(role.member.name)}"
    yield f"*{_plain(role.billing)}*" if role.billing else ""
    yield _prose(role.sheet.text) if role.sheet else ""
    yield "\n".join(f"- {_plain(card)}" for card in role.member.cards)


def _passage(passage: Passage) -> str:
    post = passage.post
    if post is None:
        return f"*{_plain(passage.caption)}*"
    if post.is_gap:
        return f"*{_plain(post.text)}* ({', '.join(post.notes)})"
    label = _("{who}: at stake") if post.kind is Kind.CHALLENGE else "{who}"
    notes = f" ({', '.join(post.notes)})" if post.overruled_by else ""
    return join(f"**{_plain(label.format(who=post.author))}**{notes}", _prose(post.text))


def _prose(text: str) -> str:
    """Escapes HTML, images and code fences in a player's Markdown, so that they stay mere text."""
    safe = RISKY.sub(lambda risky: "&lt;" if risky[0] == "<" else "&#33;", text)
    return re.sub(r"^( {0,3})(```|~~~)", r"\1\\\2", safe, flags=re.M)


def _plain(text: str) -> str:
    return re.sub(r"([\\`*_\[\]#])", r"\\\1", text).replace("<", "&lt;")
