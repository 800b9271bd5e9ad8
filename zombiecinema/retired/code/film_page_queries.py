"""The film page's prepared queries, as plain ones that are called alike."""

from games.models import Draft, Seat, Wait

SEAT_FIELDS = (
    *("game", "number", "left", "colour", "character", "away_until", "by_link", "agrees"),
    *("player__name", "player__email", "player__bounces", "sheet__status", "sheet__html"),
)


def seat_of(number: int, text: str = "") -> list[Seat]:
    seats = Seat.objects.current().select_related("game", "desk")
    return list(seats.filter(player=number, game__slug=text))


def seats_of(number: int, text: str = "") -> list[Seat]:
    seats = Seat.objects.current().select_related("player", "sheet")
    return list(seats.filter(game=number).order_by("number"))


def clocks_of(number: int, text: str = "") -> list[Wait]:
    return list(Wait.objects.filter(game=number))


def drafts_of(number: int, text: str = "") -> list[Draft]:
    return list(Draft.objects.filter(seat=number).order_by("pk"))
