"""A film's poster, drawn from its title, its cast and the paths of its pawns.

It gives no fate away: every path leads to its character, and they all still stand.
"""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.models import Game
from games.rules import events as e

# In pixels: a book's cover, the same for the shelf, and what link previews want.
SIZES = {"cover": (900, 1350), "small": (400, 600), "wide": (1200, 630)}
MOVES_PAWNS = ("rolled", "won_without_dice", "sacrificed")

# One at a time, since a painting takes tens of megabytes.
_easel = threading.Lock()


@dataclass(frozen=True)
class Star:
    name: str
    colour: str
    # How many spaces their pawn was from the start, after each move on the board.
    path: tuple[int, ...]


@dataclass(frozen=True)
class Motif:
    """All that a poster shows."""

    title: str
    presents: str
    stars: tuple[Star, ...]


def motif_of(film: Film, events: Iterable[e.Event]) -> Motif:
    paths = {member.seat: [0] for member in film.members}
    for event in events:
        match event:
            case e.Rolled(steps=steps) | e.WonWithoutDice(steps=steps):
                pass
            case e.Sacrificed(giver=giver, taker=taker):
                steps = giver, taker
            case _:
                continue
        moved = {step.seat: step.space - film.board.start for step in steps}
        for seat, path in paths.items():
            path.append(moved.get(seat, path[-1]))
    stars = (Star(m.character, m.colour, tuple(paths[m.seat])) for m in film.members if m.cast)
    return Motif(film.title, _("Zombie Cinema presents"), tuple(stars))


def poster_of(game: Game, size: str, public: bool) -> bytes:
    rows = game.events.filter(kind__in=MOVES_PAWNS).order_by("number")
    return as_jpeg(motif_of(Film(game, public=public), (row.load() for row in rows)), size)


@lru_cache(maxsize=100)
def as_jpeg(motif: Motif, size: str) -> bytes:
    # Only a process that draws pays for Pillow's memory.
    from games.archive.poster.painting import paint

    with _easel:
        return paint(motif, *SIZES[size])
