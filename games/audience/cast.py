"""The cast list of a page: each member with their sheet and, for the host, an address."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from games.audience.film import Film, Member
from games.models import Post, Seat
from games.rules.state import MOST_PLAYERS, Status


@dataclass(frozen=True)
class Billing:
    member: Member
    sheet: SafeString
    address: str


def cast_list(film: Film, seats: list[Seat], reader: Member) -> list[Billing]:
    return [
        Billing(member, _sheet(seat), _address(seat, member, reader))
        for member, seat in zip(film.members, seats, strict=True)
    ]


def _sheet(seat: Seat) -> SafeString:
    sheet = seat.sheet
    # Sanitised when it was saved.
    return mark_safe(sheet.html if sheet and sheet.status == Post.Status.STANDING else "")


def _address(seat: Seat, member: Member, reader: Member) -> str:
    """The address of a player whom the host still waits for, so that they can spot a typo."""
    awaited = reader.hosts and member != reader and not member.cast and not seat.by_link
    return seat.player.email if awaited and seat.player else ""


def has_room(film: Film) -> bool:
    """Whether someone could still join before the film begins."""
    vacant = any(member.empty or member.quit for member in film.members)
    return film.status is Status.CASTING and (vacant or len(film.members) < MOST_PLAYERS)
