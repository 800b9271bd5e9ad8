"""Whether a seat's last message can still be undone, without replaying the film."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.models import Event, Game, Seat
from games.rules import commands as c
from games.rules import events as e
from games.rules.legal import is_legal
from games.rules.undo import CASTING


@dataclass(frozen=True)
class Undoable:
    # The message's first and last events, and its last post if it has one.
    event: int
    last_event: int
    post: int | None


def last_message(game: Game, seat: Seat) -> int | None:
    """Returns the first event of the message that an undo by this seat would be about."""
    span = game.last_messages.get(str(seat.pk))
    return span[0] if span else None


def undoable(game: Game, seat: Seat, latest: Sequence[Event]) -> Undoable | None:
    """Returns the seat's last message, if it is among `latest` and can be undone."""
    first, last = game.last_messages.get(str(seat.pk), (0, 0))
    if not latest or latest[0].number > first or latest[-1].number < game.last_event:
        return None
    made = tuple(row.load() for row in latest if first <= row.number <= last)
    later = (row.load() for row in latest if row.number > last)
    # Casting never stands in the way, and can't be folded onto the present state a second time.
    since = tuple(event for event in later if not isinstance(event, CASTING))
    posts = [event.post for event in made if isinstance(event, e.Posted)]
    if is_legal(game.state, c.Undo(seat.number, game.state, made, since)):
        return Undoable(first, last, posts[-1] if posts else None)
    return None
