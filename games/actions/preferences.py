"""Brings a player's running deadlines and queued news in line with their new settings."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.actions import undelivered, waits
from games.actions.record import locked
from games.models import Notice, Seat
from games.rules.state import Owed
from zombiecinema.accounts.models import Player
from zombiecinema.mailroom.models import OutgoingMail


def follow(player: Player, changed: Collection[str]) -> None:
    """Applies the changed fields of a saved player to each of their films. Takes their locks."""
    pending = Q(waits__isnull=False) | Q(notices__isnull=False)
    pending |= Q(letters__mail__status=OutgoingMail.Status.WAITING)
    seats = Seat.objects.current().filter(pending, player=player).distinct()
    for pk, game_id in list(seats.values_list("pk", "game")):
        with locked(game_id) as game:
            seat = game.seats.select_related("player").get(pk=pk)
            if any(waits.has_new_hours(game, row) for row in seat.waits.all()):
                waits.respect_new_hours(game, seat.waits.all())
                game.edited()
            if "mail" in changed:
                _retime_news(seat)


def _retime_news(seat: Seat) -> None:
    assert seat.player
    news, now = seat.notices.filter(kind=Notice.Kind.NEWS), timezone.now()
    match seat.player.mail:
        case Player.Mail.ALL:
            news.update(due_at=now)
        case Player.Mail.BUNDLED:
            soon = now + seat.game.pace / 4
            news.filter(due_at__gt=soon).update(due_at=soon)
        case Player.Mail.DAILY:
            news.filter(due_at__gt=now).update(due_at=now + timedelta(days=1))
        case _:
            # A scene that waits to be closed by this player is their move, and news says so.
            if not seat.waits.filter(kind=Owed.CLOSE).exists():
                news.delete()
            unsent = seat.letters.filter(
                Q(mail__attempts=0) | Q(mail__held_up=True),
                mail__status=OutgoingMail.Status.WAITING,
                mail__priority=OutgoingMail.Priority.NEWS,
            )
            if letters := list(unsent.select_related("mail")):
                undelivered.recall(seat, letters)
