"""Who has mail, and what each of them owes."""

from dataclasses import dataclass

from django.db.models import Max, Min, Sum

from games.audience.film import OWED
from games.models import Game, Seat, Wait
from games.rules.state import Owed
from zombiecinema.mailroom.models import OutgoingMail


@dataclass(frozen=True)
class Box:
    address: str
    newest: int
    # The name by which the mails of their latest film know them.
    character: str
    owes: list[str]


def boxes() -> list[Box]:
    """Lists each address's mailbox, in a fixed order, so that no tab moves under the pointer."""
    # The waits themselves: a mail's header still names a debt after it is paid.
    waits = list(Wait.objects.order_by("pk").values_list("seat__player__email", "kind"))
    rows = OutgoingMail.objects.values("to").annotate(oldest=Min("pk"), newest=Max("pk"))
    characters = dict(Seat.objects.order_by("pk").values_list("player__email", "character"))
    return [
        Box(
            address=row["to"],
            newest=row["newest"],
            character=characters.get(row["to"], ""),
            owes=in_words([kind for to, kind in waits if to == row["to"]]),
        )
        for row in rows.order_by("oldest")
    ]


def asked_next(seat: Seat) -> str:
    """Returns the address of the next player after this seat whom a mail asks for something."""
    waits = seat.game.waits.filter(letter__isnull=False).order_by("seat__number")
    asked = list(waits.values_list("seat__number", "seat__player__email"))
    later = [row for row in asked if row[0] > seat.number]
    return next((address for _number, address in later + asked), "")


def in_words(kinds: list[str]) -> list[str]:
    return [str(OWED[Owed(kind)]) for kind in dict.fromkeys(kinds)]


def version() -> str:
    """A stamp that changes with every new mail and every move."""
    mail = OutgoingMail.objects.aggregate(last=Max("pk"))["last"]
    events = Game.objects.aggregate(total=Sum("last_event"))["total"]
    return f"{mail or 0}-{events or 0}"
