"""Reads a stretch of a film's events, with all that showing their posts needs."""

from games.models import Event, Game
from zombiecinema.selects import Select

EVENTS = Select(Event, "post", "post__seat", "post__seat__player", player=["name"])
OF_A_POST = """(
    SELECT told.number FROM games_post JOIN games_event told ON told.post_id = games_post.id
    WHERE games_post.game_id = %s AND games_post.number = %s
)"""


def after(game: Game, event: int) -> list[Event]:
    return _where(game, "event.number > %s", event)


def between(game: Game, first: int, later: int | None, lead_in: bool) -> list[Event]:
    """Returns those from post `first` until post `later`; with `lead_in`, since the post before."""
    # The game was read first, and the film may have gone on since.
    clause, params = "event.number <= %s", [game.last_event]
    if first > 1:
        clause += f" AND event.number {'>' if lead_in else '>='} {OF_A_POST}"
        params += [game.pk, first - lead_in]
    if later:
        clause += f" AND event.number < {OF_A_POST}"
        params += [game.pk, later]
    return _where(game, clause, *params)


def _where(game: Game, clause: str, *params: int) -> list[Event]:
    return EVENTS.where(f"event.game_id = %s AND {clause} ORDER BY event.number", game.pk, *params)
