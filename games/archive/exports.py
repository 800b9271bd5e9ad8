from collections.abc import Callable
from dataclasses import dataclass

from games.actions.record import locked
from games.archive.as_json import as_json
from games.archive.as_markdown import as_markdown
from games.models import Game


@dataclass(frozen=True)
class Format:
    write: Callable[[Game], bytes]
    media_type: str


FORMATS = {
    "json": Format(as_json, "application/json"),
    "md": Format(as_markdown, "text/markdown; charset=utf-8"),
}


def export(game_id: int, format_name: str) -> bytes:
    """The film at one instant, even while it is being played."""
    with locked(game_id) as game:
        return FORMATS[format_name].write(game)
