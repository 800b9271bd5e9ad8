"""The channels' parts of pages that are otherwise about something else."""

from typing import Any

from django import template

from games.models import Seat
from zombiecinema.accounts.models import Player

register = template.Library()


@register.inclusion_tag("channels/stopped.html")
def stopped_chats(player: Player) -> dict[str, Any]:
    """Tells a host who gets no mail that we have stopped posting to their table's chat."""
    seats = player.seats.filter(left=False, game__chat__stopped=True, game__finished_at=None)
    return {"films": [seat.game for seat in seats.select_related("game") if _hosts(seat)]}


def _hosts(seat: Seat) -> bool:
    return seat.number == seat.game.state.acting_host and not seat.has_left
