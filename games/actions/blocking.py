"""Shutting a player out of the site, without leaving any table waiting for them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from games.actions import lobby, notices
from games.actions.record import apply
from games.models import Ejection, Game, Notice, Seat
from games.rules import commands as c
from games.rules.presence import is_free
from games.rules.state import Status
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
            is_welcome = not lobby.is_kept_apart(game.seated(), player)
            if seat and is_welcome and is_free(game.state, seat.number):
                _give_back(game, seat)
        ejections.delete()
    return True


def _give_back(game: Game, seat: Seat) -> None:
    """Seats the player in their old row, so that their posts, drafts and mails are still theirs."""
    if game.status == Status.CASTING:
        Seat.objects.filter(pk=seat.pk).update(character="", sheet=None)
    apply(game, c.HandOverSeat(seat.number, returning=True))
    notices.notify(seat, Notice.Kind.URGENT, timezone.now())
