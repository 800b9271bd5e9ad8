from collections.abc import Callable
from dataclasses import dataclass

from games.actions.record import locked
from games.archive.as_epub import as_epub
from games.archive.as_html import as_html
from games.archive.as_json import as_json
from games.archive.as_markdown import as_markdown
from games.archive.story import Story, story_of
from games.models import Game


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
    # A long film takes seconds, and on SQLite its lock stops every film. So first try without.
    game = Game.objects.get(pk=game_id)
    unchanged = Game.objects.filter(pk=game_id, last_event=game.last_event, edits=game.edits)
    written = _written(game, format_name)
    if unchanged.exists():
        return written
    with locked(game_id) as game:
        return _written(game, format_name)


def _written(game: Game, format_name: str) -> bytes:
    return BOOKS[format_name](story_of(game)) if format_name in BOOKS else as_json(game)
