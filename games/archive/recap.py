"""The story so far, in short: the cast, a line for each scene, and the present scene in full."""

import re
from dataclasses import dataclass
from html import unescape
from textwrap import wrap

from django.utils.html import strip_tags

from games.archive.kept import kept
from games.archive.story import Chapter, Role, story_of
from games.audience.captions import gap_caption
from games.audience.film import Film, Member
from games.audience.thread import Entry, Shown
from games.lexicon.text import join
from games.models import Game
from games.rules.state import Kind

LINE_LETTERS = 110
# Shorter than this, a first sentence says too little, or ends at an abbreviation.
FIRST_SENTENCE = re.compile(r".{30,}?[.!?…][\"”“’»«]?(?= )")


@dataclass(frozen=True)
class Part:
    member: Member
    # Who plays it and what became of it, and the start of its description.
    billing: str
    about: str


@dataclass(frozen=True)
class Recap:
    cast: list[Part]
    # The heading and the line of each chapter that is over.
    scenes: list[tuple[str, str]]
    present: list[Entry]


def recap_of(game: Game) -> Recap:
    return kept(game, "recap", lambda: _recap(game))


def _recap(game: Game) -> Recap:
    story, scene = story_of(game), game.state.scene
    present: list[Entry] = []
    chapters = story.chapters
    if scene:
        start = next(e.number for e in story.entries if e.post and e.post.number == scene.framing)
        chapters = [chapter for chapter in chapters if chapter.first_event < start]
        present = [
            entry
            for entry in story.entries
            if entry.number >= start and (not entry.post or _is_story(entry.post))
        ]
    scenes = [(chapter.heading, _line(story.film, chapter)) for chapter in chapters]
    return Recap([_part(role) for role in story.cast], scenes, present)


def _is_story(post: Shown) -> bool:
    return post.stands and not post.is_talk


def _part(role: Role) -> Part:
    return Part(role.member, role.billing, _opening(role.sheet) if role.sheet else "")


def _line(film: Film, chapter: Chapter) -> str:
    """How it opened, what the dice decided, and who left the film in it."""
    posts = [passage.post for passage in chapter.passages if passage.post]
    captions = [passage.caption for passage in chapter.passages if passage.caption]
    exits = [gap_caption(film, p.seat, p.kind) for p in posts if p.kind is Kind.EXIT and p.seat]
    lines = [*map(_opening, posts[:1]), *captions, *exits]
    return join(*dict.fromkeys(lines), between=" ")


def _opening(post: Shown) -> str:
    words = " ".join((post.text if post.is_gap else unescape(strip_tags(post.html))).split())
    first = FIRST_SENTENCE.match(words[: 2 * LINE_LETTERS])
    line, *rest = wrap(first[0] if first else words[: 2 * LINE_LETTERS], LINE_LETTERS) or [""]
    return f"{line}…" if rest else line
