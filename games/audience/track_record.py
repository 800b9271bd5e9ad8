"""How many films a player has finished and left: all that strangers learn of their past."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Ejection, Seat
from games.rules.defaults import MISSES_TO_AWAY
from games.rules.state import Status
from zombiecinema.accounts.models import Player


@dataclass(frozen=True)
class TrackRecord:
    finished: int
    left: int

    def __str__(self) -> str:
        if not (self.finished or self.left):
            return _("No film finished or abandoned yet.")
        line = _("Films finished: {finished}. Left before the end: {left}.")
        return line.format(finished=self.finished, left=self.left)


def track_record(player: Player) -> TrackRecord:
    """Counts each film once, if the player took part after it had begun."""
    seats = player.seats.filter(
        joined=True, number__gt=0, game__began_at_event__gt=0, game__practice=False
    ).exclude(pk__in=Ejection.objects.values("seat"))
    latest = {seat.game_id: seat for seat in seats.select_related("game").order_by("pk")}.values()
    left = [seat for seat in latest if seat.has_left or _fell_silent(seat)]
    stayed = [seat for seat in latest if seat not in left]
    return TrackRecord(sum(seat.game.status == Status.FINISHED for seat in stayed), len(left))


def _fell_silent(seat: Seat) -> bool:
    """Whether the film ended while they were marked away for missing their deadlines."""
    if seat.game.status != Status.FINISHED:
        return False
    at_the_end = seat.game.state.seat(seat.number)
    return at_the_end.away and at_the_end.misses >= MISSES_TO_AWAY
