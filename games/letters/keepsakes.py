"""The files that come with a film's last mail, so that the story outlives the server."""

from dataclasses import dataclass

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


def keepsakes(game: Game) -> list[Keepsake]:
    story, room, files = story_of(game), MOST_BYTES, []
    for format_name in ("epub", "html"):
        content = BOOKS[format_name](story)
        if (room := room - len(content)) >= 0:
            media_type = FORMATS[format_name].media_type.partition(";")[0]
            files.append(Keepsake(f"{game.slug}.{format_name}", media_type, content))
    return files
