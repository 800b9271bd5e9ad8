"""Joining by the invitation link."""

from games.actions import lobby
from games.actions.record import locked
from games.models import Seat
from zombiecinema.accounts.models import Player


def follow(game_id: int, player: Player, name: str = "") -> None:
    """Seats the player. One who has no name yet gets this one."""
    with locked(game_id) as game:
        invited = game.seats.filter(player=player, by_link=False).exists()
        seat = lobby.join(game_id, player)
        Seat.objects.filter(pk=seat.pk).update(by_link=not invited, joined=True)
        Player.objects.filter(pk=player.pk, name="").update(name=name)
