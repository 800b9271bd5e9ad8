"""Moves the seats of an invited account to the player who turns out to own its address."""

from django.db import transaction

from games.models import Game, Seat
from zombiecinema.accounts.models import Player


@transaction.atomic
def move_seats(invited: Player, owner: Player) -> bool:
    """False, with nothing moved, if the two sit at one table."""
    seats = Seat.objects.filter(player=invited)
    # Always locked in the same order, so that two of these can't wait for each other.
    list(Game.objects.filter(pk__in=seats.values("game")).order_by("pk").select_for_update())
    tables = seats.filter(left=False).values("game")
    if Seat.objects.filter(player=owner, left=False, game__in=tables).exists():
        return False
    seats.update(player=owner)
    return True
