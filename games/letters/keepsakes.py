"""The files that come with a film's last mail, so that the story outlives the server."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

from django.utils import translation

from games.archive.exports import BOOKS, FORMATS
from games.archive.story import story_of
from games.models import Game

# Encoded, this stays under the 10 MB that most relays take.
MOST_BYTES = 7_000_000


@dataclass(frozen=True)
class Keepsake:
    name: str
    media_type: str
    content: bytes


# By the film's version and the language.
_built: ContextVar[dict[tuple[int, int, int, str | None], list[Keepsake]]] = ContextVar("built")


@contextmanager
def built_ahead(game_id: int, languages: Iterable[str]) -> Iterator[None]:
    """Builds the books once for each language, for a block that will take the film's lock."""
    outer = _built.set({})
    try:
        for language in languages:
            # If it fails again in the block, that parks the letters that need it.
            with translation.override(language), suppress(Exception):
                keepsakes(Game.objects.get(pk=game_id))
        yield
    finally:
        _built.reset(outer)


def keepsakes(game: Game) -> list[Keepsake]:
    """Returns the film's books, as many as fit a mail."""
    built, key = _built.get({}), (game.pk, game.last_event, game.edits, translation.get_language())
    if key not in built:
        built[key] = _books(game)
    return built[key]


def _books(game: Game) -> list[Keepsake]:
    story, room, files = story_of(game), MOST_BYTES, []
    for format_name in ("epub", "html"):
        content = BOOKS[format_name](story)
        if (room := room - len(content)) >= 0:
            media_type = FORMATS[format_name].media_type.partition(";")[0]
            files.append(Keepsake(f"{game.slug}.{format_name}", media_type, content))
    return files
