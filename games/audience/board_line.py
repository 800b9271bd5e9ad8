"""The board in one line: who stands where, and when the zombies next advance."""

from django.utils.translation import gettext as _

from games.audience.film import Film
from games.door.names import is_title
from games.lexicon.text import join
from games.rules.state import State, Status


def board_line(film: Film, state: State, reader: int) -> str:
    """Empty before the film begins, and once no pawn is left."""
    if state.status is Status.CASTING or state.cancelled or not state.on_board:
        return ""
    places = [_("Zombies {space}").format(space=state.zombies)]
    for space in film.spaces:
        here = [_("you") if m.seat == reader else short_name(film, m.seat) for m in space.pawns]
        if len(here) == len(film.members):
            here = [_("everyone")]
        if here:
            places.append(f"{', '.join(here)} {space.number}")
    places.append(_("Escape {space}").format(space=state.board.escape))
    return join("; ".join(places) + ".", _next_advance(film, state, reader), between=" ")


def how_to_read() -> str:
    return _(
        "That is the board: each number is a space on one track. Win conflicts to move up to "
        "Escape, before the zombies reach your space."
    )


def _next_advance(film: Film, state: State, reader: int) -> str:
    """They advance as the marker's holder begins a turn, and so after the seat before it."""
    if state.advance_due:
        return _("Zombies advance before the next scene.")
    last = state.clockwise(state.marker)[-1]
    if last == state.active:
        return _("Zombies advance after this turn.")
    if last == reader:
        return _("Zombies advance after your turn.")
    return _("Zombies advance after {who}’s turn.").format(who=short_name(film, last))


def short_name(film: Film, seat: int) -> str:
    """The first word of the name, where that tells them from all others."""
    handle = film.names.handle(seat)
    name = film.names[seat]
    if not handle.isdecimal():
        return handle
    first = name.split()[0]
    alone = sum(first in film.names[member.seat].split() for member in film.members) == 1
    return first if alone and first.isalpha() and len(first) == 2 and not is_title(first) else name
