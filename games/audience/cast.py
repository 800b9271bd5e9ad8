"""The cast list of a page: each member with their sheet and how their seat stands."""

from dataclasses import dataclass

from django.utils.safestring import SafeString, mark_safe

from games.audience.film import Film, Member
from games.audience.lobby import Place, places
from games.models import Post, Seat
from games.rules.state import MOST_PLAYERS, Status


@dataclass(frozen=True)
class Billing:
    member: Member
    sheet: SafeString
    address: str
    place: Place | None = None


def cast_list(film: Film, seats: list[Seat], reader: Member) -> list[Billing]:
    table = places(film, seats, seats[reader.seat - 1].player_id)
    return [
        Billing(member, _sheet(seat), place.address, place)
        for member, seat, place in zip(film.members, seats, table, strict=True)
    ]


def _sheet(seat: Seat) -> SafeString:
    sheet = seat.sheet
    # Sanitised when it was saved.
    return mark_safe(sheet.html if sheet and sheet.status == Post.Status.STANDING else "")


def has_room(film: Film) -> bool:
    """Whether someone could still join before the film begins."""
    vacant = any(member.empty or member.quit for member in film.members)
    return film.status is Status.CASTING and (vacant or len(film.members) < MOST_PLAYERS)
