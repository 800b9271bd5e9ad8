"""A player's name shows in all their films, and the films' pages are kept by `Game.edits`."""

from games.actions.record import edited, locked
from games.models import Seat


def renamed(player_id: int) -> None:
    """Call it outside any film's lock, since it takes them one by one."""
    for game_id in set(Seat.objects.filter(player=player_id).values_list("game", flat=True)):
        with locked(game_id) as game:
            edited(game)
