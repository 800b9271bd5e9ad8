"""Sees off a player whose seat the host or the table has taken. Under the film's lock."""

from django.utils import timezone

from games.actions import chat, notices
from games.actions.posts import withdraw_sheet
from games.models import Game, Notice, Seat
from zombiecinema.mailroom.models import OutgoingMail

Status = OutgoingMail.Status


def remove(game: Game, seat: Seat) -> None:
    """Marks an invitation as withdrawn, or a player as removed."""
    if seat.joined and seat.sheet and seat.sheet.seat_id == seat.pk:
        withdraw_sheet(seat)
    see_off(seat, Seat.Parting.REMOVED if seat.joined else Seat.Parting.WITHDRAWN)
    game.edited()


def was_voted_out(seat: Seat) -> bool:
    """Whether the table removed them. One whom the host removed has no number once it begins."""
    return seat.parting == Seat.Parting.REMOVED and bool(seat.number and seat.game.began_at_event)


def see_off(seat: Seat, parting: Seat.Parting) -> None:
    """Tells the player, unless no word of the film has reached them. Unsent mail stays unsent."""
    seat.parting = parting
    seat.save(update_fields=["parting"])
    if parting == Seat.Parting.REMOVED:
        chat.disconnect_if_theirs(seat)
    seat.notices.exclude(kind=Notice.Kind.RECEIPT).delete()
    mails = OutgoingMail.objects.filter(letter__seat=seat)
    mails.filter(status=Status.WAITING, letter__receipt__isnull=True).delete()
    if seat.player and (seat.joined or mails.filter(status__in=[Status.SENT, Status.LOCAL])):
        notices.notify(seat, Notice.Kind.URGENT, timezone.now())
