from collections.abc import Callable
from dataclasses import dataclass

from games.actions.record import locked
from games.archive.as_epub import as_epub
from games.archive.as_html import as_html
from games.archive.as_json import as_json
from games.archive.as_markdown import as_markdown
from games.archive.story import Story, story_of


@dataclass(frozen=True)
class Format:
    name: str
    media_type: str


FORMATS = {
    "epub": Format("EPUB", "application/epub+zip"),
    "html": Format("HTML", "text/html; charset=utf-8"),
    "md": Format("Markdown", "text/markdown; charset=utf-8"),
    "json": Format("JSON", "application/json"),
}
# These hold the story alone, so the public may have them. JSON has the table talk too.
BOOKS: dict[str, Callable[[Story], bytes]] = {"epub": as_epub, "html": as_html, "md": as_markdown}


def export(game_id: int, format_name: str) -> bytes:
    """Writes the film in this format as it stands at one instant, even in mid-play."""
    with locked(game_id) as game:
        if format_name not in BOOKS:
            return as_json(game)
        story = story_of(game)
    return BOOKS[format_name](story)
