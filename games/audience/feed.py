"""The table's thread after a cursor, for programs.

Events that the table can't see, such as a sealed side, have numbers too. So a cursor hides its
number, and is only ever made for an entry that was shown: nothing here tells that there was more.
"""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from games.audience.film import Film
from games.audience.thread import Entry, events_of, thread
from games.models import Game
from games.rules import events as e
from games.rules import storage

CURSOR_LENGTH = 20


@dataclass(frozen=True)
class Stretch:
    entries: list[Entry]
    goes_on: bool


def cursor_of(game: Game, event: int) -> str:
    digest = salted_hmac("cursor", f"{game.slug}:{event}", algorithm="sha256")
    return digest.hexdigest()[:CURSOR_LENGTH]


def event_at(game: Game, cursor: str) -> int | None:
    """Returns the event that a cursor was made for. It looks from the end, where most are."""
    numbers = range(game.last_event, 0, -1) if len(cursor) == CURSOR_LENGTH else ()
    return next((number for number in numbers if cursor_of(game, number) == cursor), None)


def stretch_after(game: Game, film: Film, event: int, size: int) -> Stretch:
    # The game was read first, and the film may have gone on since.
    rows = events_of(game).filter(number__lte=game.last_event)
    found: list[Entry] = []
    while len(found) <= size and (batch := list(rows.filter(number__gt=event)[: 2 * size + 10])):
        event = batch[-1].number
        # An undo takes captions out of the thread, also from beyond the page's end.
        undos = rows.filter(number__gt=event, kind=storage.event_name(e.Undone))
        found += [entry for entry in thread(film, [*batch, *undos]) if entry.number <= event]
    return Stretch(found[:size], goes_on=len(found) > size)
