"""Shutting a player out of the site, without leaving any table waiting for them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.actions import lobby
from games.actions.record import apply
from games.models import Ejection, Game, Seat
from games.rules import commands as c
from games.rules.presence import is_free
from zombiecinema.accounts.models import Player


@contextmanager
def all_locked(player: Player) -> Iterator[list[Game]]:
    """Locks every film that the player ever sat in, in one order, so that two can't deadlock."""
    with transaction.atomic():
        films = Game.objects.filter(pk__in=player.seats.values("game")).order_by("pk")
        yield list(films.select_for_update(no_key=True))


def quit_for(player: Player, game: Game) -> Seat | None:
    """Makes the player quit the film, as /quit does. Returns their seat, if they had one."""
    seat = game.seats.current().filter(player=player).first()
    return seat if seat and apply(game, c.Quit(seat.number)) is None else None


def block(player: Player) -> bool:
    with all_locked(player) as games:
        blockable = Player.objects.filter(pk=player.pk, is_active=True, is_moderator=False)
        if not blockable.update(is_active=False):
            return False
        for game in games:
            if seat := quit_for(player, game):
                Ejection.objects.create(seat=seat)
    return True


def unblock(player: Player) -> bool:
    """Lifts a block, and gives the player back each seat that is still free."""
    with all_locked(player) as games:
        blocked = Player.objects.filter(pk=player.pk, is_active=False, deleted=False)
        if not blocked.update(is_active=True):
            return False
        ejections = Ejection.objects.filter(seat__player=player)
        for game in games:
            seat = game.seats.current().filter(pk__in=ejections.values("seat")).first()
            if seat and is_free(game.state, seat.number):
                again = lobby.hand_over(game, seat, player)
                Seat.objects.filter(pk=again.pk).update(by_link=seat.by_link)
        ejections.delete()
    return True
