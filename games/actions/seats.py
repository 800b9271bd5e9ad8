"""What accounts, which know nothing of games, need to have done or asked about seats."""

from urllib.parse import urlsplit

from django.urls import Resolver404, resolve

from games.actions import apart, lobby, strangers
from games.actions.blocking import all_locked, quit_for
from games.audience.cast import has_room
from games.audience.film import Film
from games.models import Game, Seat
from zombiecinema.accounts.models import Player


def move_seats(invited: Player, owner: Player) -> bool:
    """Gives an invited address's seats to its owner. False if the two sit at one table."""
    seats = Seat.objects.filter(player=invited)
    with all_locked(invited) as games:
        tables = Seat.objects.current().filter(player=invited).values("game")
        if Seat.objects.current().filter(player=owner, game__in=tables).exists():
            return False
        apart.hand_on(invited, owner)
        for game in games:
            # An invitation to a second address is no way round a personal block.
            if lobby.is_kept_apart(game.seated(), owner):
                quit_for(invited, game)
        seats.update(player=owner)
        Seat.objects.filter(invited_by=invited).update(invited_by=owner)
        invited.chats.update(added_by=owner)
        strangers.hand_on(invited, owner)
        for game in games:
            game.edited()
    return True


def is_invited(player: Player | None, heading_for: str) -> bool:
    """Whether a visitor was invited by address, or is heading for a film that still has room."""
    if player and player.seats.exclude(parting=Seat.Parting.WITHDRAWN).exists():
        return True
    try:
        page = resolve(urlsplit(heading_for).path)
    except (Resolver404, ValueError):
        return False
    if page.url_name != "join":
        return False
    game = Game.objects.filter(join_token=page.kwargs["token"]).first()
    return game is not None and has_room(Film(game))
